"""What the real server does that a recording would not show."""

import re
import time
from datetime import UTC, datetime, timedelta

from support.flaskbb import ADMIN, needs_server
from wolfclerk.scraper.adapters.flaskbb import FlaskBB

pytestmark = needs_server


def test_a_signature_a_quote_and_struck_text_hold_no_vote(game):
    signer = game.member("www.example.org")
    signer.sign("**Vote Oxbow**")
    quoted = game.post("Alder", "**Vote Marrow**")
    game.post(signer.name, "Good morning.")
    quote = game.member("Zoë").open(f"topic/{FlaskBB().locate(game.thread).id}/post/{quoted}/reply")
    game.post("Zoë", quote.textarea.text.strip() + "\n\nI doubt that very much.")
    game.post("Kestrel", "~~**Vote Alder**~~ `**Vote Oxbow**` [b]bold[/b] **Vote @Marrow**")
    assert game.votes() == {"Alder": "Marrow", "Kestrel": "Marrow"}
    posts = game.read(game.thread)["posts"]
    assert [post["bold"] for post in posts[2:4]] == [[], []]


def test_a_hidden_post_is_gone_even_for_a_moderator_and_may_take_the_last_page_with_it(game):
    for turn in range(9):
        game.post("Oxbow", f"Chatter {turn}")
    last = game.post("Alder", "**Vote Marrow**")
    assert game.votes() == {"Alder": "Marrow"}
    game.admin.submit(f"post/{last}/hide")
    game("poll")  # its second page is now a 404
    game.post("Zoë", "**Vote Kestrel**")
    assert game.votes()["Zoë"] == "Kestrel"

    game.login = dict(zip(game.login, ADMIN, strict=True))
    assert [post["author"] for post in game.read(game.thread + "?page=2")["posts"]] == ["Zoë"]


def test_no_order_is_lost_behind_old_mail_or_in_the_trash_of_a_full_inbox(game):
    game.member("Zoë").write(game.gm, "Protection", "Hello")
    game.gm.submit(game.gm.conversation("Protection") + "move")
    for turn in range(50):
        game.admin.write(game.gm, f"Notice {turn}", "Hunt Oxbow")
    starts = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=1)
    game.path.write_text(
        re.sub("starts = .*", f"starts = {starts:%FT%TZ}", game.path.read_text("utf-8")), "utf-8"
    )
    time.sleep(1)

    game.member("Alder").write(game.gm, "Scan Marrow", "As the subject says.")
    game.member("Zoë").answer("Protection", "Protect Alder")
    for unread in game.gm.open("conversations/inbox?page=3").select(".conversation-subject > a"):
        game.gm.open(unread["href"])  # which lifts it above the new mail
    assert sorted(game.orders().values()) == ["Alder", "Marrow"]
    assert game.gm.open("conversations/inbox?page=4").select(".unread")  # other mail is not opened


def test_a_closed_topic_is_read_after_a_lapsed_session_and_a_wrong_password_is_named(game):
    closed = game.admin.start_topic("Members only", "Begin.", game.admin.add_closed_forum())
    game.path.write_text(game.path.read_text("utf-8").replace(game.thread, closed), "utf-8")
    game.thread = closed
    game.post("Alder", "**Vote Marrow**")
    assert "members only" in game.run("read", closed, code=2).err
    assert game.votes() == {"Alder": "Marrow"}

    session = game.path.with_suffix(".session")

    def lapse():
        session.write_text(re.sub(r'("value": ?")', r"\1x", session.read_text("utf-8")), "utf-8")

    lapse()
    game.post("Zoë", "**Vote Marrow**")
    assert game.votes() == {"Alder": "Marrow", "Zoë": "Marrow"}

    lapse()
    game.login["MILL_PASSWORD"] = "not the password"
    assert "refused" in game("poll", code=1).err


def test_the_link_to_write_a_message_names_its_recipient(game):
    route = FlaskBB().compose_route(["Zoë"], [None], "Your role")
    assert game.gm.open(route).select_one("[name=to_user]")["value"] == "Zoë"
