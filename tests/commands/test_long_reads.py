"""A long read stores its posts as it goes."""

import pytest

from support.builders import at
from wolfclerk.scraper import paging
from wolfclerk.service.game import open_game


@pytest.fixture(autouse=True)
def _hold_two_pages(monkeypatch):
    monkeypatch.setattr(paging, "_MOST_HELD", 10)


def stored(host):
    with open_game(host.path) as game:
        return game.store.thread.since(at("01 00:00"))


def vote_and_chatter(host):
    host.vote("Marrow", "Wren")
    for number in range(38):
        host.board.post("Oxbow", f"Soup, part {number}")


def test_posts_that_were_stored_early_are_not_taken_for_deleted(host):
    vote_and_chatter(host)
    assert "posts: 40" in host.at("02 09:00").poll().err
    assert [each.deleted for each in stored(host)] == [False] * 40


def test_a_read_that_breaks_off_keeps_its_posts_and_the_next_fills_the_gap(host):
    host.at("02 09:00").poll()
    vote_and_chatter(host)
    host.intercept = lambda path: ("500 Oops", "") if path.endswith("page-4") else None
    host.at("02 09:05").poll(code=1)
    assert len(stored(host)) == 1 + 20
    host.intercept = lambda path: None
    host.at("02 09:10").poll()
    assert (len(stored(host)), host.votes) == (40, {"Wren": "Marrow"})
