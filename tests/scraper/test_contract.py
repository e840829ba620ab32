"""What every adapter must do."""

from dataclasses import replace

import pytest
from werkzeug import Response

from support.builders import at
from support.samples import NOW, SAMPLES, SIZE, Said, Site, thread_of
from wolfclerk.engine.text import own_bold
from wolfclerk.scraper.adapter import PageNumber
from wolfclerk.scraper.adapters import ADAPTERS, detect, locate
from wolfclerk.scraper.document import Document
from wolfclerk.scraper.errors import LoginNeeded, NoInbox, PageError
from wolfclerk.service.loopback import serving
from wolfclerk.templates.dialects import DIALECTS

BOARD = "https://forum.example/talk/"


@pytest.fixture(params=SAMPLES)
def sample(request):
    return SAMPLES[request.param]


def document(text):
    return replace(Document.parse(text.encode()), served=NOW)


def read(text):
    page = document(text)
    return detect(page).thread_page(page)


def test_each_adapter_has_a_sample_and_a_dialect():
    assert {detect(document(each.render(thread_of(1), 1))) for each in SAMPLES.values()} == set(ADAPTERS)
    assert {adapter.engine for adapter in ADAPTERS} <= set(DIALECTS)


def test_only_its_own_adapter_knows_a_page(sample):
    page = document(sample.render(thread_of(3), 1))
    assert [each.engine for each in ADAPTERS if each.recognises(page)] == [sample.engine]


def test_no_player_can_make_a_page_look_like_another_softwares(sample):
    thread = thread_of(1)
    thread[0].target = 'var my_post_key smf_scripturl flaskbb-layout &lt;html id="XF" _cf_chl_opt'
    assert detect(document(sample.render(thread, 1))).engine == sample.engine


def test_a_page_gives_each_posts_author_time_edit_and_own_bold(sample):
    thread = thread_of(8)
    thread[4].edited = True
    page = read(sample.render(thread, 2))
    assert (page.number, page.last) == (2, 3)
    assert [(each.id, each.author, each.time, each.edited, own_bold(each.body)) for each in page.posts] == [
        (str(each.id), each.author, each.time, each.edited, ["Vote Marrow"]) for each in thread[3:6]
    ]
    assert [each.number for each in page.posts] in ([4, 5, 6], [None] * 3)


def test_a_saved_page_names_its_thread(sample):
    page = document(sample.render(thread_of(1), 1))
    assert detect(page).thread_id(page) == (None if sample.key else "77")


def test_each_pages_address_leads_back_to_the_thread(sample):
    adapter, thread = locate(BOARD + sample.route)
    assert (thread.board, thread.id) == (BOARD, "77")
    for number in (1, 2, 30):
        assert locate(adapter.page_url(thread.url, PageNumber(number, SIZE)) + "#p9")[1] == thread


def test_the_link_to_a_new_message_is_a_plain_route(sample):
    route = locate(BOARD + sample.route)[0].compose_route(["[TAG] Rook & co"], ["4"], "Night 1 #2")
    assert not set(route) & set(' #"<[')


def test_a_page_that_is_cut_anywhere_is_a_failed_read(sample):
    text = sample.render(thread_of(3), 1).removesuffix("</html>")
    for length in range(0, len(text), 7):
        with pytest.raises(PageError):
            read(text[:length])


@pytest.mark.parametrize("name", [name for name, each in SAMPLES.items() if each.login])
def test_a_login_page_is_known(name):
    with pytest.raises(LoginNeeded):
        read(SAMPLES[name].login)


def test_a_thread_is_not_taken_for_mail(sample):
    page = document(sample.render(thread_of(3), 1))
    adapter = detect(page)
    for read_mail in (adapter.inbox_page, adapter.saved_messages):
        with pytest.raises(PageError) as refused:
            read_mail(page)
        assert isinstance(refused.value, NoInbox) is not bool(adapter.inbox_route or adapter.is_api)


@pytest.fixture
def site(sample, host, monkeypatch):
    """The host's game, moved to the sample forum."""
    site = Site(sample, thread_of(10))
    with serving(site) as address:
        host.rewrite(host.thread, address + sample.route)
        if sample.key:
            monkeypatch.setenv("TEST_KEY", "k3y")
            empty = Response('{"conversations": [], "pagination": {}}')
            site.answer = lambda request: empty if "conversations" in request.path else None
        else:
            host.rewrite('login = "TEST"', "")
        yield site


def test_a_day_is_read_and_closed_over_http(site, host):
    site.thread += [
        Said(120, "Grimsby", at("02 20:00"), "Wren"),
        Said(121, "Dovetail", at("02 20:01"), "Wren"),
    ]
    host.at("02 20:05").poll()
    assert host.status["closed"]
    assert host.votes == dict.fromkeys(["Wren", "Aldric", "Sable Fox", "Kestrel"], "Marrow") | {
        "Grimsby": "Wren"
    }
    assert not host.questions
    assert "Marrow" in host("draft").out


def test_a_thread_that_has_lost_its_last_page_is_still_read(site, host):
    host.rewrite("first_deadline = 2026-03-02", "first_deadline = 2026-03-03")
    host.at("02 20:05").poll()
    site.thread[:] = [*site.thread[4:], Said(120, "Grimsby", at("02 20:00"), "Wren")]
    host.poll()
    assert host.votes["Grimsby"] == "Wren"


def test_a_quiet_poll_takes_three_requests_at_most(site, host):
    host.rewrite("first_deadline = 2026-03-02", "first_deadline = 2026-03-03")
    site.thread[:] = thread_of(58)
    host.at("02 20:05").poll()
    site.requests.clear()
    host.poll()
    assert 0 < len([each for each in site.requests if "conversations" not in each.path]) <= 3
