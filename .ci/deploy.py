"""Checks deploy/ as far as that can be done with no Docker engine and no running systemd.

The shipped files are used as they are, but for their paths and ports, which move to a scratch folder and to
free ports on loopback.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGES = ("caddy", "curl", "docker-compose", "python3-venv", "systemd")
WORST_EXPOSURE = 15  # in tenths of systemd's score, which runs from 0 to 10
DOMAIN, PASSWORD = "wolves.example", "a long enough password"
IS_ROOT = os.geteuid() == 0
# Debian's own Python, which the image's user can read.
ENVIRONMENT = {**os.environ, "PATH": "/usr/bin:/bin:/usr/sbin:/sbin", "DEBIAN_FRONTEND": "noninteractive"}


def run(*command, **options):
    options = {"env": ENVIRONMENT, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
    done = subprocess.run(command, text=True, timeout=900, **options)
    require(done.returncode == 0, f"{shlex.join(map(str, command))}\n{done.stdout}")
    return done.stdout


def require(holds, otherwise):
    if not holds:
        sys.exit(f"deploy: {otherwise}")


def passed(what):
    sys.stdout.write(f"ok  {what}\n")


def succeeds(*command):
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True).returncode == 0


def wait_until(*command):
    for _ in range(240):
        if succeeds(*command):
            return
        time.sleep(0.25)
    require(False, f"never succeeded: {shlex.join(map(str, command))}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **{"env": ENVIRONMENT, **options}) as process:
        try:
            yield process
        finally:
            process.terminate()


class Deployment:
    def __init__(self, root):
        self.root, self.port, self.tls_port = root, free_port(), free_port()
        self.url = f"https://{DOMAIN}:{self.tls_port}"
        self.image = {}  # the last of each instruction
        root.chmod(0o755)

    def shipped(self, name):
        text = (CHECKOUT / "deploy" / name).read_text(encoding="utf-8")
        text = re.sub(r"/src\b|/opt/wolfclerk|/var/lib/wolfclerk", rf"{self.root}\g<0>", text)
        return text.replace("8077", str(self.port)).replace("0.0.0.0", "127.0.0.1")

    def as_image(self):
        user, group = map(int, self.image["USER"].split(":"))
        identity = {"user": user, "group": group, "extra_groups": []} if IS_ROOT else {}
        return {"cwd": self.image["WORKDIR"], **identity}

    def wolfclerk(self, *arguments):
        return [*json.loads(self.image["ENTRYPOINT"]), *arguments]

    def build(self):
        for line in self.shipped("Dockerfile").replace("\\\n", "").splitlines():
            instruction, _, rest = line.partition(" ")
            self.image[instruction] = rest
            if instruction == "RUN":
                run("sh", "-c", rest if IS_ROOT else re.sub(r"--(owner|group) \d+", "", rest))
            elif line.startswith("COPY . "):
                copy_context(Path(rest.split()[1]))
            elif line.startswith("COPY --from"):
                shutil.rmtree(self.root / "src")  # the last stage does not have it
        require(not self.image["USER"].startswith("0"), "the image runs as root")
        require(self.image["VOLUME"] == self.image["WORKDIR"], "the games are not on the volume")
        run(self.root / "opt/wolfclerk/bin/python", "-c", "import apprise")
        require("was lynched" in run(*self.wolfclerk("demo", "--once"), **self.as_image()), "the demo failed")
        passed("the Dockerfile's steps, in a clean venv")

    @contextmanager
    def serving(self, command):
        health = json.loads(self.image["HEALTHCHECK"].partition("CMD")[2])
        require(not succeeds(*health), "the health check passes with nothing running")
        with running(command, **self.as_image()) as process:
            wait_until(*health)
            yield
        require(process.returncode == 0, f"SIGTERM gave exit status {process.returncode}")

    def check_image(self):
        with self.serving(self.wolfclerk(*json.loads(self.image["CMD"]))):
            pass
        passed("the image's command, its health check and SIGTERM")

    def check_compose(self):
        (folder := self.root / "deploy").mkdir()
        (folder / "compose.yaml").write_text(self.shipped("compose.yaml"))
        (folder / ".env").write_text(f"WOLFCLERK_DOMAIN={DOMAIN}\n")
        settled = run("docker-compose", "--file", "compose.yaml", "config", cwd=folder)
        require(f"- https://{DOMAIN}\n" in settled, "the compose file does not pass the domain on")
        passed("the compose file's syntax")

    def check_unit(self):
        (unit := self.root / "wolfclerk.service").write_text(self.shipped("wolfclerk.service"))
        # A misspelt key is only a warning.
        remarks = run("systemd-analyze", "verify", unit)
        require(unit.name not in remarks, remarks)
        scored = run("systemd-analyze", "security", "--offline=yes", f"--threshold={WORST_EXPOSURE}", unit)
        passed(f"systemd-analyze verify, and an exposure of {re.findall(r': ([0-9.]+) ', scored)[-1]}")

    def check_proxy(self):
        start = re.search(r"^ExecStart=(.*)", self.shipped("wolfclerk.service"), re.M)[1]
        run(*self.wolfclerk("user", self.image["VOLUME"], "Overseer"), input=PASSWORD, **self.as_image())
        with ExitStack() as stack:
            stack.enter_context(self.serving(start.replace("${WOLFCLERK_URL}", self.url).split()))
            stack.enter_context(self.proxy())
            wait_until(*self.curl("/healthz", "--fail"))
            page = self.send("/login", name="Overseer", password=PASSWORD)
            require("Your games" in page, f"the login failed:\n{page}")
            require(re.search(r"(?im)^set-cookie: wolfclerk=.*; Secure", page), "the cookie is not Secure")
            require("strict-transport-security" in page.lower(), "there is no HSTS header")
            self.send("/password", old=PASSWORD, new=PASSWORD.upper())
            (self.root / "cookies").unlink()
            page = self.send("/login", name="Overseer", password=PASSWORD.upper())
            require("Your games" in page, "the form that changes the password did nothing")
        passed("a login and a form, through Caddy with TLS, to the unit's command")

    def proxy(self):
        """With a certificate from its own authority, which only this check trusts."""
        settings = ("admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1")
        settings += (f"http_port {free_port()}", f"https_port {self.tls_port}", "log {\nlevel ERROR\n}")
        (config := self.root / "Caddyfile").write_text(
            "\n".join(("{", *settings, "}", self.shipped("Caddyfile")))
        )
        folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.root))
        return running(["caddy", "run", "--config", config], env=ENVIRONMENT | folders)

    def curl(self, path, *options):
        authority, jar = self.root / "caddy/pki/authorities/local/root.crt", self.root / "cookies"
        return [
            *("curl", "--silent", "--show-error", "--include", "--location", "--noproxy", "*"),
            *("--resolve", f"{DOMAIN}:{self.tls_port}:127.0.0.1", "--cacert", authority),
            *("--cookie", jar, "--cookie-jar", jar, *options, self.url + path),
        ]

    def send(self, path, **fields):
        """Fills in the page's form, as a browser would."""
        fields["csrf"] = re.search(r'name="csrf" value="(.*?)"', run(*self.curl(path)))[1]
        data = (each for name, value in fields.items() for each in ("--data-urlencode", f"{name}={value}"))
        return run(*self.curl(path, "--header", f"Origin: {self.url}", *data))


def copy_context(target):
    """What .dockerignore lets through."""
    wanted = re.findall(r"^!(.*)", (CHECKOUT / ".dockerignore").read_text(), re.M)
    for name in run("git", "ls-files", *wanted, cwd=CHECKOUT).splitlines():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, target / name)


def main():
    if missing := [each for each in PACKAGES if not succeeds("dpkg-query", "--status", each)]:
        apt = [*["sudo"] * (not IS_ROOT), "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", *missing)
    with TemporaryDirectory() as scratch:
        deployment = Deployment(Path(scratch))
        deployment.build()
        deployment.check_image()
        deployment.check_compose()
        deployment.check_unit()
        deployment.check_proxy()


if __name__ == "__main__":
    main()
