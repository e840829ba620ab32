"""A small forum of each software. The markup is our own, cut down to what an adapter uses."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil

from werkzeug import Request, Response

from support.builders import at

SIZE = 3
NOW = at("02 20:05")
BODY = "{quote}<b>Vote Tamsin</b>{unquote} I say <b>Vote {target}</b>"
SIGNATURE = "<b>Vote Oxbow</b>"


@dataclass
class Said:
    id: int
    author: str
    time: datetime
    target: str = "Marrow"
    edited: bool = False


@dataclass(frozen=True)
class Sample:
    """`page` and `post` are filled in by `str.format`."""

    engine: str
    route: str  # the thread's, whose id is 77
    page: str = ""
    post: str = ""
    edited: str = ""
    login: str = ""
    quote: tuple[str, str] = ("<blockquote>", "</blockquote>")
    link: str = "<a>{n}</a>"
    current: str = ""
    asked: str = r"page[-=/]?(\d+)"
    by_offset: bool = False
    past_the_last: str = "last"  # or "first", or "404"
    as_json: Callable | None = None
    key: str | None = None

    def body(self, said):
        return BODY.format(quote=self.quote[0], unquote=self.quote[1], target=said.target)

    def render(self, thread, number):
        shown, last = thread[(number - 1) * SIZE : number * SIZE], ceil(len(thread) / SIZE)
        if self.as_json:
            return json.dumps(self.as_json(self, thread, shown, number, last))
        posts = "\n".join(self._post(each, thread.index(each) + 1) for each in shown)
        links = "".join(
            (self.current if n == number else self.link).format(n=n, start=(n - 1) * SIZE)
            for n in range(1, last + 1)
        )
        return self.page.format(posts=posts, links=links, number=number, last=last, now=NOW)

    def _post(self, said, place):
        fields = vars(said) | {"edited": self.edited * said.edited, "unix": int(said.time.timestamp())}
        fields["member"] = sum(said.author.encode())
        return self.post.format(
            **fields, body=self.body(said), signature=SIGNATURE, place=place, reply=place - 1
        )


def _discourse(sample, thread, shown, *_):
    posts = [
        {"id": each.id, "post_number": thread.index(each) + 1, "username": each.author}
        | {"created_at": each.time.isoformat(), "cooked": sample.body(each), "version": 1 + each.edited}
        for each in shown
    ]
    stream = {"posts": posts, "stream": [each.id for each in thread]}
    return {"post_stream": stream, "id": 77, "title": "Lite", "chunk_size": SIZE}


def _xenforo_api(sample, thread, shown, number, last):
    posts = [
        {"post_id": each.id, "position": thread.index(each), "username": each.author}
        | {"post_date": int(each.time.timestamp()), "message_parsed": sample.body(each)}
        | {"last_edit_date": int(each.edited), "message_state": "visible"}
        for each in shown
    ]
    return {"posts": posts, "pagination": {"current_page": number, "last_page": last}}


SAMPLES = {
    "XenForo 2": Sample(
        "xenforo2",
        "threads/lite.77/",
        '<html id="XF" data-content-key="thread-77"><body><ul>{links}</ul>{posts}</body></html>',
        """<article class="js-post" data-author="{author}" data-content="post-{id}">
        <div class="message-attribution-main"><time datetime="{time:%FT%T%z}"></time></div>
        <ul class="message-attribution-opposite"><li><a>New</a></li><li><a>#{place}</a></li></ul>
        <span class="u-anchorTarget" id="post-{id}"></span>
        <div class="message-userContent" data-lb-id="post-{id}">
        <article class="message-body"><div class="bbWrapper">{body}</div></article></div>{edited}
        <aside class="message-signature"><div class="bbWrapper">{signature}</div></aside></article>""",
        '<div class="message-lastEdit"><time datetime="2026-03-02T20:04:00Z"></time></div>',
        '<html id="XF" data-template="login"></html>',
        link='<li class="pageNav-page">{n}</li>',
        current='<li class="pageNav-page pageNav-page--current">{n}</li>',
    ),
    "XenForo's API": Sample(
        "xenforo2", "threads/lite.77/", as_json=_xenforo_api, past_the_last="404", key="XF-Api-Key"
    ),
    "XenForo 1": Sample(
        "xenforo1",
        "threads/lite.77/",
        """<html id="XenForo"><head>
        <link rel="canonical" href="https://forum.example/threads/lite.77/"></head>
        <body><div class="PageNav" data-page="{number}" data-last="{last}"></div><ol>{posts}</ol>
        <script>serverTimeInfo: {{ now: 1772481900, today: 1772409600 }}</script></body></html>""",
        """<li class="message" id="post-{id}" data-author="{author}">
        <blockquote class="messageText">{body}</blockquote>{edited}<div class="signature">{signature}</div>
        <span class="DateTime" title="{time:%b %d, %Y at %I:%M %p}"></span><a class="postNumber">#{place}</a>
        <div id="likes-post-{id}"></div></li>""",
        '<div class="editDate"><abbr class="DateTime" data-time="1772481840"></abbr></div>',
        '<html id="XenForo"><form id="pageLogin"></form></html>',
        quote=('<div class="bbCodeQuote"><aside><blockquote>', "</blockquote></aside></div>"),
    ),
    "phpBB": Sample(
        "phpbb3",
        "viewtopic.php?t=77",
        """<html><body id="phpbb"><h2><a href="./viewtopic.php?t=77&amp;sid=ab12">Lite</a></h2>
        <div class="pagination"><ul>{links}</ul></div>{posts}</body></html>""",
        """<div id="p{id}" class="post">
        <div id="post_content{id}">
        <p class="author"><a class="username">{author}</a> » <time datetime="{time:%FT%T%z}"></time></p>
        <div class="content">{body}</div>{edited}<div class="signature">{signature}</div></div></div>""",
        '<div class="notice">Last edited</div>',
        '<html><body id="phpbb"><form id="login"></form></body></html>',
        link='<li><a href="viewtopic.php?t=77&amp;start={start}">{n}</a></li>',
        current='<li class="active">{n}</li>',
        asked=r"start=(\d+)",
        by_offset=True,
    ),
    "SMF": Sample(
        "smf",
        "index.php?topic=77.0",
        """<html><head><script>var smf_scripturl = "";</script>
        <link rel="canonical" href="https://forum.example/index.php?topic=77.0"></head>
        <body><time datetime="{now:%FT%T%z}">{now:%b %d, %Y, %I:%M %p}</time>
        <div class="pagelinks">{links}</div>{posts}</body></html>""",
        """<div id="msg{id}"><div class="poster"><h4><a href="?action=profile;u={member}">{author}</a></h4>
        </div>
        <div class="keyinfo"><span class="page_number">#{reply}</span>
        <a class="smalltext"><b>Today</b> at {time:%I:%M %p}</a>
        <span class="smalltext modified">{edited}</span></div>
        <div class="inner" id="msg_{id}">{body}</div><div class="signature">{signature}</div></div>""",
        "Last Edit",
        '<html><script>var smf_scripturl = "";</script><form id="frmLogin"></form></html>',
        link='<a href="index.php?PHPSESSID=ab12&amp;topic=77.{start}">{n}</a>',
        current='<span class="current_page">{n}</span>',
        asked=r"topic=77\.(\d+)",
        by_offset=True,
    ),
    "SMF 2.0": Sample(
        "smf",
        "index.php?topic=77.0",
        """<html><head><link rel="canonical" href="https://forum.example/index.php?topic=77.0"></head><body>
        <div class="pagelinks">{links} <a><strong>Go Down</strong></a></div>
        <div id="forumposts">{posts}</div></body></html>""",
        """<a id="msg{id}"></a><div class="windowbg">
        <div class="post_wrapper"><div class="poster"><h4>{author}</h4></div>
        <div class="keyinfo"><div class="smalltext">« Reply #{reply} on: {time:%F %T %z} »</div></div>
        <div class="inner" id="msg_{id}">{body}</div><div class="modified">{edited}</div>
        <div class="signature">{signature}</div></div></div>""",
        "Last Edit",
        link='<a href="index.php?topic=77.{start}">{n}</a>',
        current="[<strong>{n}</strong>]",
        asked=r"topic=77\.(\d+)",
        by_offset=True,
    ),
    "MyBB": Sample(
        "mybb",
        "showthread.php?tid=77",
        """<html><script>var my_post_key = "";</script><body><div class="pagination">{links}</div>{posts}
        <a href="printthread.php?tid=77"></a>
        <span id="current_time">Current time: {now:%m-%d-%Y, %I:%M %p}</span></body></html>""",
        """<div class="post" id="post_{id}">
        <div class="author_information"><span class="largetext">
        <a href="user-{member}.html">{author}</a></span></div>
        <a href="#pid{id}">#{place}</a><span class="post_date">
        <span title="{time:%m-%d-%Y, %I:%M %p}">1 hour ago</span>
        <span class="post_edit" id="edited_by_{id}">{edited}</span></span>
        <div class="post_body" id="pid_{id}">{body}</div><div class="signature">{signature}</div></div>""",
        '<span class="edited_post">(Last modified: 03-02-2026, 08:04 PM)</span>',
        """<html><script>var my_post_key = "";</script>
        <table><tr><td class="trow1"><a href="member.php?action=login">Login</a></td></tr></table></html>""",
        current='<span class="pagination_current">{n}</span>',
        past_the_last="first",
    ),
    "Discourse": Sample(
        "discourse",
        "t/lite/77",
        login='{"errors": ["Log in"], "error_type": "not_logged_in"}',
        quote=('<aside class="quote"><blockquote>', "</blockquote></aside>"),
        as_json=_discourse,
    ),
    "Invision": Sample(
        "invision",
        "topic/77-lite/",
        """<html><head><link rel="canonical" href="https://forum.example/topic/77-lite/"></head>
        <body class="ipsApp">
        <ul class="ipsPagination" data-pages="{last}">{links}</ul>{posts}</body></html>""",
        """<article id="elComment_{id}">
        <div id="comment-{id}_wrap" data-quotedata='{{"username": "{author}", "timestamp": {unix}}}'>
        <div data-role="commentContent">{body}{edited}</div><div data-role="memberSignature">{signature}</div>
        </div></article>""",
        "<span data-excludequote><strong>Edited <time></time></strong></span>",
        '<html><body class="ipsApp" data-pagecontroller="login"></body></html>',
        current='<li class="ipsPagination_active">{n}</li>',
    ),
    "vBulletin 3": Sample(
        "vbulletin",
        "showthread.php?t=77",
        """<html><head><meta name="generator" content="vBulletin 3.8">
        <link rel="canonical" href="https://forum.example/showthread.php?t=77"></head><body>
        <div class="pagenav"><span class="vbmenu_control">Page {number} of {last}</span></div>
        <div id="posts">{posts}</div>
        <div class="smallfont">All times are GMT. Now: <span class="time">08:05 PM</span></div>
        </body></html>""",
        """<table id="post{id}"><tr><td><a name="post{id}"><img></a> {time:%m-%d-%Y, %I:%M %p}
        <a id="postcount{id}" href="showpost.php?s=ab&amp;p={id}">{place}</a>
        <a class="bigusername">{author}</a><div id="post_message_{id}">{body}</div>
        <div>{signature}</div>{edited}</td></tr></table>""",
        '<div class="smallfont"><em>Last edited</em></div>',
        quote=('<div><div class="smallfont">Quote:</div><table><tr><td class="alt2">', "</table></div>"),
    ),
    "vBulletin 4": Sample(
        "vbulletin",
        "showthread.php?t=77",
        """<html id="vbulletin_html"><head><base href="https://forum.example/">
        <link rel="canonical" href="showthread.php/77-lite"></head><body>
        <form class="pagination"><a class="popupctrl">Page {number} of {last}</a></form><ol>{posts}</ol>
        <div id="footer_time">All times are GMT.</div></body></html>""",
        """<li id="post_{id}"><span class="postdate">Today, <span class="time">{time:%I:%M %p}</span></span>
        <a class="postcounter">#{place}</a><div class="username_container"><a class="username">
        <b>{author}</b></a></div>
        <div id="post_message_{id}"><blockquote class="postcontent">{body}</blockquote></div>
        {edited}<blockquote class="signature">{signature}</blockquote></li>""",
        '<blockquote class="postcontent lastedited">Last edited</blockquote>',
        '<html id="vbulletin_html"><div class="standard_error"><input type="password"></div></html>',
        quote=('<div class="bbcode_quote">', "</div>"),
    ),
    "vBulletin 5": Sample(
        "vbulletin",
        "forum/games/77-lite",
        """<html><head><link rel="canonical" href="https://forum.example/forum/games/77-lite"></head>
        <body id="vb-page-body"><input class="js-pagenum" value="{number}">
        <span class="pagetotal">{last}</span>
        <ul>{posts}</ul></body></html>""",
        """<li class="b-post" data-node-id="{id}" data-node-publishdate="{unix}">
        <div class="author"><strong>{author}</strong></div>
        <a class="b-post__count" href="#post{id}">#{place}</a>
        <div class="js-post__content-text">{body}</div>{edited}
        <div class="post-signature">{signature}</div></li>""",
        '<div class="b-post__edit">Last edited</div>',
        quote=('<div class="bbcode_quote">', "</div>"),
    ),
    "FlaskBB": Sample(
        "flaskbb",
        "topic/77-lite",
        """<html><body class="flaskbb-layout"><div class="topic-header">
        <a href="/topic/77-lite">Lite</a></div>
        <ul class="pagination">{links}</ul>{posts}</body></html>""",
        """<div class="post-row" id="{id}"><div class="author-name">{author}</div>
        <div class="post-meta"><a href="/post/{id}"><time datetime="{time:%FT%T%z}"></time></a>{edited}
        <strong>#{place}</strong></div>
        <div class="post-content" id="pid{id}">{body}
        <div class="post-signature">{signature}</div></div></div>""",
        "<small><time></time></small>",
        '<html><body class="flaskbb-layout"><form><input name="login"></form></body></html>',
        current='<li class="active"><a>{n}</a></li>',
        past_the_last="404",
    ),
}


def thread_of(length):
    authors = ("Wren", "Aldric", "Sable Fox", "Kestrel")
    return [Said(100 + n, authors[n % 4], at(f"02 19:{n:02}")) for n in range(length)]


@dataclass
class Site:
    """Serves a thread as its software would."""

    sample: Sample
    thread: list[Said]
    requests: list[Request] = field(default_factory=list)
    answer: Callable[[Request], Response | None] = lambda request: None  # may speak in the forum's place

    def __call__(self, environ, start_response):
        request = Request(environ)
        self.requests.append(request)
        response = self.answer(request) or self._page(request)
        response.date = NOW
        return response(environ, start_response)

    def _page(self, request):
        sample, last = self.sample, ceil(len(self.thread) / SIZE)
        if ids := request.args.getlist("post_ids[]", int):
            topic = _discourse(sample, self.thread, [each for each in self.thread if each.id in ids])
            return Response(json.dumps({"post_stream": {"posts": topic["post_stream"]["posts"]}}))
        asked = re.search(sample.asked, request.full_path)
        number = 1 if not asked else int(asked[1]) // SIZE + 1 if sample.by_offset else int(asked[1])
        if number > last and sample.past_the_last == "404":
            return Response('{"errors": [{"code": "invalid_page"}]}' if sample.key else "Not found", 404)
        number = number if number <= last else last if sample.past_the_last == "last" else 1
        return Response(sample.render(self.thread, number))
