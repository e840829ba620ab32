"""One game as a real phpBB 3.3 served it. Its rules differ, so each window is checked by itself."""

import json
from collections import Counter
from datetime import datetime

import pytest
from flask import Flask, redirect, request

from support import SHARED, needs_shared
from support.hosting import wolfclerk
from wolfclerk.service.clock import Clock
from wolfclerk.service.loopback import serving

pytestmark = needs_shared

RECORDING = SHARED / "forums/recorded/phpbb"
ROLES = {"wolf": "werewolf", "doctor": "guardian_angel"}
ACTIONS = {"hunt": "kill", "scan": "see", "guard": "protect"}


@pytest.fixture
def truth():
    return json.loads((RECORDING / "truth.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("day", "snapshot", "totals"),
    [
        (0, "3-day1-deadline", {"Bram": 6, "Bramble": 5, "Wren": 1}),
        (1, "4-day2-deadline", {"Bramble": 6, "Zoë": 5}),
    ],
)
def test_each_days_count(truth, day, snapshot, totals):
    facts = truth["days"][day]
    living = [player["name"] for player in truth["roster"] if player["name"] not in facts["dead_before"]]
    counted = wolfclerk(
        *("count", *(RECORDING / "snapshots" / snapshot).iterdir(), "--json", "--players", ",".join(living)),
        *("--gm", truth["gm"]["name"], "--since", facts["opens_utc"], "--deadline", facts["deadline_utc"]),
    ).json
    accepted = (
        each for each in counted["readings"] if each["status"] == "counted" or each.get("suggest") == "count"
    )
    votes = {each["voter"]: each["target"] for each in accepted}
    assert Counter(filter(None, votes.values())) == totals
    assert votes == {
        each["voter"]: target for target, wagon in facts["count"]["votes"].items() for each in wagon
    }


def test_a_post_that_only_moderators_see_is_not_read(truth):
    pages = sorted((RECORDING / "thread/moderator").glob("page*.html"))
    posts = [post for page in pages for post in wolfclerk("read", page, "--json").json["posts"]]
    assert [(post["id"], post["author"], post["time"]) for post in posts] == [
        (str(post["id"]), post["author"], post["time_utc"]) for post in truth["posts"] if not post["deleted"]
    ]


def replay(opened, slept, stored):
    app = Flask(__name__)

    def page(name):
        return (RECORDING / f"{name}.html").read_bytes()

    def number():
        return request.args.get("start", 0, int) // 10 + 1

    @app.post("/ucp.php")
    def log_in():
        if sum(slept) <= 1 or not {"creation_time", "form_token", "sid", "login"} <= set(request.form):
            return page("login/same-second-post")
        if (request.form["username"], request.form["password"]) != ("Lantern GM", "right"):
            return page("login/wrong-password-post")
        response = redirect("/index.php")
        response.set_cookie("member", "58")
        return response

    @app.get("/ucp.php")
    def control_panel():
        if "member" not in request.cookies:
            return page("login/ok-page" if request.args.get("mode") == "login" else "pm/inbox-as-guest")
        if "p" not in request.args:
            return page(f"pm/inbox-first-page{number()}").replace(b"16 out of", b"%d out of" % stored)
        opened.append(int(request.args["p"]))
        return page(f"pm/view-{request.args['p']}")

    app.add_url_rule("/index.php", "index", lambda: page("login/ok-post.hop1"))
    app.add_url_rule("/viewtopic.php", "topic", lambda: page(f"thread/gm/page{number()}"))
    return app


@pytest.fixture
def night(truth, tmp_path, monkeypatch):
    def poll(index, starts, dead, password="right", stored=16, code=0):
        monkeypatch.setenv("MILL_USER", "Lantern GM")
        monkeypatch.setenv("MILL_PASSWORD", password)
        opened, slept, path = [], [], tmp_path / "game.toml"
        clock = Clock(lambda: datetime.fromisoformat("2026-11-03T00:00Z"), slept.append)
        living = (each for each in truth["roster"] if each["name"] not in dead)
        players = "".join(
            f'"{each["name"]}" = "{ROLES.get(each["role"], each["role"])}"\n' for each in living
        )
        with serving(replay(opened, slept, stored)) as address:
            path.write_text(
                f'name = "Mill"\nruleset = "werewolf"\n[players]\n{players}'
                f'[forum]\nthread = "{address}viewtopic.php?t=3"\ngms = ["Lantern GM"]\n'
                'login = "MILL"\ndelay = 0\n'
                f"[schedule]\nstarts = {starts}\nfirst_deadline = {truth['nights'][index]['deadline']}\n",
                encoding="utf-8",
            )
            polled = wolfclerk("poll", path, clock=clock, code=code)
        return path, opened, polled

    return poll


@pytest.mark.parametrize(
    ("index", "starts", "dead", "messages"),
    [
        (0, "2026-10-30T20:06:30Z", ["Bram"], set(range(1, 17)) - {5, 7}),
        (1, "2026-11-01T20:08:15Z", ["Bram", "Alder", "Bramble"], {10, 11, 12, 13, 15, 16}),
    ],
)
def test_each_nights_orders(truth, night, index, starts, dead, messages):
    path, opened, _ = night(index, starts, dead)
    orders = wolfclerk("orders", path, "--json").json["orders"]
    assert {ACTIONS[each["action"]]: each["target"] for each in orders} == truth["nights"][index]["orders"]
    assert sorted(opened) == sorted(messages)
    assert wolfclerk("status", path, "--json").json["questions_that_matter"] == 0
    assert (
        f"[b]{truth['nights'][index]['orders']['kill']}[/b] (Villager) was hunted"
        in wolfclerk("draft", path).out
    )


def test_a_wrong_password_is_recognised(night):
    _, opened, polled = night(0, "2026-10-30T20:06:30Z", [], password="wrong", code=1)
    assert "refused the user name or password" in polled.err
    assert opened == []


def test_a_full_inbox_closes_nothing(night):
    path, _, polled = night(0, "2026-10-30T20:06:30Z", ["Bram"], stored=50, code=1)
    assert "it is full" in polled.err
    assert not wolfclerk("status", path, "--json").json["closed"]
