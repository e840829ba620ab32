"""A game stored in each format, in the middle of Day 2. These files are never written again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

GAMES = Path(__file__).parent / "games"


@pytest.mark.parametrize("stored", sorted(GAMES.glob("*.sql")), ids=lambda path: path.stem)
def test_it_opens_whole_and_plays_on(host, stored):
    shutil.copy(stored.with_suffix(".toml"), host.path)
    host.rewrite("http://127.0.0.1:8077/threads/practice-game.77/", host.thread)
    with closing(sqlite3.connect(host.path.with_suffix(".db"))) as connection:
        connection.executescript(stored.read_text(encoding="utf-8"))

    status = host.at("03 10:00").status
    assert (status["phase"], status["deadline"]) == ("Day 2", "2026-03-03T21:00:00Z")
    assert (host.votes, status["away"]) == ({"Grimsby": "Kestrel"}, ["Dovetail", "Sable Fox"])
    assert host.orders == {"guard": "Wren"}
    assert "[B]Oxbow[/B] (Villager) was hunted." in host("draft", "update").out
    assert "[B]Kestrel[/B] as a [B]Werewolf[/B]" in host("results").out
    assert len(host("log").out.splitlines()) == 10

    host.at("03 21:01").poll()
    host("publish", "--anyway")
    assert host.status["winner"] == "village"
