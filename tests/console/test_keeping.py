from io import BytesIO
from zipfile import ZipFile

from support.finished import play_to_the_end


def first_backup(page):
    return page.soup.select("option")[1]["value"]


def test_a_backup_is_made_and_restored(host, gm):
    host.at("02 12:00")("vote", "Wren", "Oxbow")
    page = gm("players").follow("Backups").press("Back up now")
    host("vote", "Wren", "Marrow")
    assert "is restored" in page.press("Restore", backup=first_backup(page)).text
    assert host.votes == {"Wren": "Oxbow"}
    assert "no longer there" in page.press("Restore", backup="../game.db").text


def test_a_damaged_game_leads_to_its_backups(closed, gm):
    closed.path.with_suffix(".db").write_text("my notes " * 100)
    page = gm().follow("restore a backup")
    assert "Close of day 1: Monday 2 March, 20:01 UTC" in page.text
    page.press("Restore", backup=first_backup(page))
    assert closed.status["closed"]


def test_the_handover_can_be_saved(closed, gm):
    address = gm("backups").soup.select_one("a.button")["href"]
    with gm.client.get(address) as response, ZipFile(BytesIO(response.data)) as archive:
        assert sorted(archive.namelist()) == ["game.db", "game.toml"]


def test_erasing_waits_for_the_end_and_for_a_tick(host, gm):
    assert "Erase" not in gm("backups").text
    host.path.with_suffix(".db").unlink()
    play_to_the_end(host)
    page = gm("report").follow("erase the inbox")
    assert "nothing was erased" in page.press("Erase").text.lower()
    assert "trust nobody" in gm("report?with_messages=1").text
    assert "This was done on Friday 6 March" in page.press("Erase", sure="on").text
    assert "trust nobody" not in gm("report?with_messages=1").text
    assert {gm(each).status for each in ("update", "messages", "correct", "players")} == {200}
