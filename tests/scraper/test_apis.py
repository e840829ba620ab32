"""Discourse and XenForo's API, on a forum of our own that follows their documented replies."""

import json
from html import escape

import pytest
from werkzeug import Response

from support.builders import at
from support.hosting import wolfclerk
from support.samples import SAMPLES, Site, thread_of
from wolfclerk.service.loopback import serving

SENT = at("02 19:30")


def as_json(data, status=200):
    return Response(json.dumps(data), status)


def discourse_mail(request):
    if not ({"Api-Key", "User-Api-Key"} & set(request.headers.keys()) or request.cookies.get("_t") == "good"):
        return Response("", 404) if "session" in request.path else None
    row = {"title": "Night 1", "created_at": SENT.isoformat(), "last_posted_at": SENT.isoformat()}
    message = {"id": 900, "post_number": 1, "username": "Wren", "created_at": SENT.isoformat()}
    replies = {
        "/session/current.json": {"current_user": {"id": 1, "username": "Overseer"}},
        "/topics/private-messages/Overseer.json": {
            "users": [{"id": 2, "username": "Wren"}, {"id": 3, "username": "Stranger"}],
            "topic_list": {"topics": [row | {"id": 5 + n, "posters": [{"user_id": 2 + n}]} for n in (0, 1)]},
        },
        "/t/5.json": {
            "post_stream": {"posts": [message | {"cooked": "<p>Scan Marrow</p>"}], "stream": [900]}
        },
    }
    return as_json(replies[request.path]) if request.path in replies else None


def xenforo_mail(request):
    if request.headers.get("XF-Api-Key") != "k3y":
        return as_json({"errors": [{"code": "api_key_not_found", "message": "No such key."}]}, 401)
    sent, paging = int(SENT.timestamp()), {"pagination": {"current_page": 1, "last_page": 1}}
    row = {"title": "Night 1", "start_date": sent, "last_message_date": sent, "recipients": {"1": "Overseer"}}
    rows = [row | {"conversation_id": 5 + n, "username": name} for n, name in enumerate(["Wren", "Stranger"])]
    message = {"message_id": 900, "message_date": sent, "username": "Wren", "message_parsed": "Scan Marrow"}
    replies = {
        "/api/conversations/": paging | {"conversations": rows},
        "/api/conversations/5/messages": paging | {"messages": [message]},
    }
    return as_json(replies[request.path]) if request.path in replies else None


@pytest.fixture
def move(host, monkeypatch, request):
    """Moves the host's game to a forum, with these parts of a login."""

    def move(name, mail=lambda request: None, **login):
        site = Site(SAMPLES[name], thread_of(10), answer=mail)
        context = serving(site)
        site.thread_url = context.__enter__() + site.sample.route
        request.addfinalizer(lambda: context.__exit__(None, None, None))
        host.rewrite(host.thread, site.thread_url)
        for part in ("USER", "PASSWORD"):
            monkeypatch.delenv(f"TEST_{part}")
        for part, value in login.items():
            monkeypatch.setenv(f"TEST_{part}", value)
        host.at("02 20:05")
        return site

    return move


@pytest.mark.parametrize(
    ("name", "mail", "login"),
    [
        ("Discourse", discourse_mail, {"COOKIE": "_t=good"}),
        ("Discourse", discourse_mail, {"KEY": "k3y", "USER": "Overseer"}),
        ("Discourse", discourse_mail, {"KEY": "k3y"}),
        ("XenForo's API", xenforo_mail, {"KEY": "k3y"}),
    ],
)
def test_orders_are_read_and_a_strangers_message_is_left_shut(host, move, name, mail, login):
    site = move(name, mail, **login)
    host.poll()
    assert host.orders == {"scan": "Marrow"}
    assert host.status["closed"]
    assert not [each.path for each in site.requests if "/6" in each.path]


@pytest.mark.parametrize(
    ("name", "mail", "login", "cause"),
    [
        ("Discourse", discourse_mail, {"COOKIE": "_t=stale"}, "no longer logs in"),
        ("Discourse", discourse_mail, {"USER": "Overseer", "PASSWORD": "s3cret"}, "paste a cookie instead"),
        ("XenForo's API", xenforo_mail, {"KEY": "s3cret"}, "refused the API key"),
        ("SMF", lambda request: None, {"KEY": "s3cret"}, "SMF has no API keys"),
    ],
)
def test_a_login_that_cannot_work_closes_nothing_and_says_why(host, move, name, mail, login, cause):
    move(name, mail, **login)
    said = host.poll(code=1).err
    assert cause in said
    assert "s3cret" not in said
    assert not host.status["closed"]


@pytest.mark.parametrize("name", ["XenForo 1", "vBulletin 4", "Invision"])
def test_where_there_is_no_inbox_the_cookie_opens_the_thread_and_the_gm_is_told(host, move, name):
    def members_only(request):
        return None if request.cookies.get("member") else Response(SAMPLES[name].login)

    move(name, members_only, COOKIE="member=1")
    host.poll()
    assert host.status["closed"]
    assert "enter orders by hand" in host("status").out


def test_a_key_does_not_follow_a_redirect_to_another_host(host, move):
    elsewhere = Site(SAMPLES["XenForo's API"], thread_of(1))
    with serving(elsewhere) as address:
        site = move("XenForo's API", lambda request: Response("", 302, {"Location": address}), KEY="k3y")
        host.poll(code=1)
    assert {each.headers.get("XF-Api-Key") for each in site.requests} == {"k3y"}
    assert {each.headers.get("XF-Api-Key") for each in elsewhere.requests} == {None}


def test_discourse_is_asked_no_faster_than_it_allows(host, move):
    pauses = []
    host.clock = type(host.clock)(host.clock.now, pauses.append)
    site = move("Discourse", discourse_mail, KEY="k3y")
    host.poll()
    assert len([each for each in pauses if each > 1]) >= len(site.requests) - 1


def test_a_chunk_that_lacks_a_post_is_a_failed_read(host, move):
    def short_chunk(request):
        if len(site.thread) == 10 and 104 in request.args.getlist("post_ids[]", int):
            del site.thread[4]
        return discourse_mail(request)

    site = move("Discourse", short_chunk, KEY="k3y")
    assert "other posts than those that the topic lists" in host.poll(code=1).err
    host.poll()
    assert host.status["closed"]


def test_count_reads_a_discourse_address(move):
    site = move("Discourse")
    counted = wolfclerk("count", site.thread_url, "--players", "Wren,Marrow", "--json", "--delay", "0").json
    assert [each["post"] for each in counted["readings"] if each["voter"] == "Wren"] == [1, 5, 9]


def test_saved_discourse_pages_are_counted_without_whispers_or_deleted_posts(tmp_path):
    topic = json.loads(SAMPLES["Discourse"].render(thread_of(3), 1))
    topic["post_stream"]["posts"][1]["post_type"] = 4
    topic["post_stream"]["posts"][2]["deleted_at"] = SENT.isoformat()
    preloaded = escape(json.dumps({"topic_77": json.dumps(topic)}))
    (tmp_path / "t.html").write_text(
        f'<html><div id="data-preloaded" data-preloaded="{preloaded}"></div></html>'
    )
    (tmp_path / "t.json").write_text(json.dumps(topic))
    for path in tmp_path.iterdir():
        counted = wolfclerk("count", path, "--players", "Wren,Aldric,Sable Fox,Marrow", "--json").json
        assert [each["voter"] for each in counted["readings"]] == ["Wren"]
