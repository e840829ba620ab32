// Every page works without this. It adds copying, a live countdown, and guards on unsaved text and double taps.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(source.value);
    button.textContent = "✓ Copied";
  } catch {
    // The clipboard is closed to a page that is not served securely.
    source.closest("details").open = true;
    source.select();
    button.textContent = "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
});

// It counts from the server's clock, as the phone's may be wrong.
for (const element of document.querySelectorAll("[data-until]")) {
  const ends = Date.now() + Date.parse(element.dataset.until) - Date.parse(element.dataset.now);
  setInterval(() => {
    const minutes = Math.max(0, Math.floor((ends - Date.now()) / 60000));
    const units = [[Math.floor(minutes / 1440), "d"], [Math.floor(minutes / 60) % 24, "h"], [minutes % 60, "min"]];
    const parts = units.filter(([number]) => number).slice(0, 2);
    element.textContent = parts.map((part) => part.join(" ")).join(" ") || "under a minute";
  }, 5000);
}

for (const text of document.querySelectorAll("[data-unsaved]")) {
  let saving = false;
  text.form.addEventListener("submit", () => (saving = true));
  addEventListener("beforeunload", (event) => {
    if (!saving && text.value.trim() !== text.dataset.unsaved) event.preventDefault();
  });
}

// The server would only cut the connection.
for (const input of document.querySelectorAll("[data-largest]")) {
  input.addEventListener("change", () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const excess = `That is more than ${input.dataset.largest / 1e6} MB at once.`;
    input.setCustomValidity(size > input.dataset.largest ? excess : "");
  });
}

// A second tap would be refused as stale, and its page would hide that the first one worked.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), 3000);
});
