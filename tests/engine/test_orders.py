import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.builders import NAMES, ROSTER, at, post, thread
from wolfclerk.engine.orders.reader import OrderReader
from wolfclerk.engine.position import Player, Position
from wolfclerk.engine.schedule import Window
from wolfclerk.engine.werewolf.rules import Werewolf

RULES = Werewolf({})
WOLF = Player("werewolf", "wolves")
POSITION = Position(
    {
        **dict.fromkeys(NAMES, Player("villager")),
        "Wren": Player("seer"),
        "Pellinore": Player("guardian_angel", last_targets={"guard": "Vole"}),
        "Marrow": WOLF,
        "Kestrel": WOLF,
        "Jackdaw": Player("werewolf", "wolves", alive=False),
    }
)
PACK = ("Overseer", "Marrow", "Kestrel")


def read(*messages):
    """The orders that count, and the open questions."""
    reader = OrderReader(RULES, POSITION, ROSTER, RULES.stage(2), Window(at("01 20:30"), at("02 20:00")))
    readings = reader.read(messages)
    taken = [f"{each.action} {each.verdict.target}" for each in readings if each.counts]
    return taken, [each for each in readings if each.is_open]


@pytest.mark.parametrize(
    ("sender", "text", "order"),
    [
        ("Wren", "Scan Marrow", "scan Marrow"),
        ("Wren", "[b]See: Dr. Quill[/b]", "scan Dr. Quill"),
        ("Wren", "Hi! I'd like to check Tamsin tonight, please. Thanks", "scan Tamsin"),
        ("Wren", "Scanning Tamsin because she is too quiet", "scan Tamsin"),
        ("Wren", "Night 2: scan Tamsin", "scan Tamsin"),
        ("Wren", "marrow pls", "scan Marrow"),
        ("Wren", "actually make that Tamsin", "scan Tamsin"),
        ("Wren", "no scan tonight", "scan None"),
        ("Wren", "cancel that", "scan None"),
        ("Pellinore", "please protect Roskva", "guard Røskva"),
        ("Pellinore", "Protect: [TAG] Rook", "guard [TAG] Rook"),
        ("Marrow", "[quote=Marrow][b]Kill: Wren[/b][/quote]We thought again. [b]Kill: Vole[/b]", "hunt Vole"),
        ("Marrow", "[s]Hunt Wren[/s] Hunt Vole", "hunt Vole"),
        ("Marrow", "no hunt, let them wonder", "hunt None"),
    ],
)
def test_a_plain_order_is_taken(sender, text, order):
    assert read(post(sender, text)) == ([order], [])


@pytest.mark.parametrize(
    ("sender", "text"),
    [
        ("Wren", "Scan Marrow, if he's lynched scan Kestrel"),
        ("Wren", "Scan Marrow. If he is lynched, Kestrel."),
        ("Wren", "Scan Marrow or Kestrel"),
        ("Wren", "Should I scan Marrow?"),
        ("Wren", "Thinking Tamsin or Vole. Thoughts?"),
        ("Wren", "scan whoever comes second"),
        ("Wren", "scan Lord V"),
        ("Wren", "same as yesterday"),
        pytest.param("Wren", "Scan Marrow. " * 31, id="past the limit"),
        ("Wren", "Away today. Same as yesterday."),
        ("Wren", "I'm away today. Scan whoever comes second."),
        ("Wren", "Scan Marrow. No, Tamsin."),
        ("Wren", "[b]Scan Marrow[/b]\n\nEDIT: make that Tamsin"),
        ("Wren", "Scan Jackdaw, or Tamsin if he's dead"),
        ("Wren", "Got it, thanks. Marrow noted."),
        ("Wren", "I see Marrow has gone quiet"),
        ("Wren", "Night 3: scan Marrow"),
        ("Wren", "Scan Marrow tomorrow"),
        ("Marrow", "Don't kill Wren"),
        ("Marrow", "Hunt Kestrel"),
    ],
)
def test_an_unclear_order_is_asked_and_not_taken(sender, text):
    taken, questions = read(post(sender, text))
    assert taken == []
    assert questions


@pytest.mark.parametrize(
    ("sender", "text"),
    [
        ("Wren", "Thanks, got it"),
        ("Wren", "Scan Jackdaw"),
        ("Pellinore", "guard me"),
        ("Pellinore", "Protect Vole"),
        ("Tamsin", "Scan Marrow ;)"),
        ("Tamsin", "Is there anything for me to do?"),
        ("Jackdaw", "[b]Hunt Wren[/b]"),
        ("Passerby", "[b]Hunt Wren[/b]"),
    ],
)
def test_an_illegal_order_or_plain_talk_is_neither(sender, text):
    assert read(post(sender, text)) == ([], [])


@pytest.mark.parametrize(
    ("text", "taken", "asks"),
    [
        ("[b]Hunt Wren[/b]", ["hunt Wren"], False),
        ("Overseer: hunt Wren", ["hunt Wren"], False),
        ("should we hunt Vole instead?", [], False),
        ("[quote=Kestrel][b]Hunt Wren[/b][/quote] that was a mistake", [], False),
        ("[b]Hunt Wren[/b], since Vole is too obvious", ["hunt Wren"], False),
        ("GM: we change our target to Tamsin for tonight, thank you very much", [], True),
        ("[b]Wren[/b] tonight, she is obviously the seer and has to go", [], True),
        ("hunt Vole", [], True),
        ("yeah ok, Vole it is", [], True),
    ],
)
def test_a_packs_chat_needs_bold_or_the_gms_name(text, taken, asks):
    orders, questions = read(post("Marrow", text, readers=PACK))
    assert (orders, bool(questions)) == (taken, asks)


@pytest.mark.parametrize(
    ("subject", "text", "taken", "asks"),
    [
        ("See: Dr. Quill", "Nothing to add to the title.", ["scan Dr. Quill"], False),
        ("Scan Marrow", "Scan Marrow", ["scan Marrow"], False),
        ("Scan Marrow", "Scan Tamsin", [], True),
        ("Re: Scan Marrow", "Thanks", [], False),
        ("Re: Scan Marrow", "Scan Tamsin", ["scan Tamsin"], False),
        ("Scan", "Tamsin", ["scan Tamsin"], False),
    ],
)
def test_an_order_in_the_subject(subject, text, taken, asks):
    orders, questions = read(post("Wren", text, subject=subject))
    assert (orders, bool(questions)) == (taken, asks)


def test_orders_share_the_votes_deadline():
    messages = thread(("Marrow", "Hunt Wren", "02 20:00:59"), ("Kestrel", "Hunt Vole", "02 20:01:00"))
    assert read(*messages) == (["hunt Wren"], [])


def test_before_the_update_only_an_order_marked_for_this_night_counts():
    messages = thread(("Wren", "Scan Vole", "01 20:10"), ("Marrow", "Night 2: hunt Vole", "01 20:10"))
    assert read(*messages) == (["hunt Vole"], [])


@pytest.mark.parametrize(
    ("seen", "taken"), [("02 19:50", ["scan Marrow", "scan Vole"]), ("02 20:02", ["scan Marrow"])]
)
def test_an_edited_order_is_a_new_one_from_when_it_was_seen(seen, taken):
    orders, (flagged,) = read(post("Wren", "Scan Marrow", edits=[(seen, "Scan Vole")]))
    assert (orders, flagged.source.texts) == (taken, ("Scan Marrow", "Scan Vole"))


def test_an_edited_message_first_seen_after_the_deadline_is_asked():
    taken, questions = read(post("Wren", "Scan Marrow", edited=True, seen="02 20:05"))
    assert (taken, len(questions)) == ([], 1)


PIECES = [
    "scan",
    "kill",
    "no",
    "me",
    "nobody",
    "Marrow",
    "Jackdaw",
    "Overseer",
    ",",
    ".",
    "?",
    "\n",
    "[b]",
    "[/b]",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map(" ".join)


@given(st.sampled_from(["Wren", "Kestrel", "Tamsin"]), TEXTS, TEXTS, st.sampled_from([(), PACK]))
def test_any_message_reads_without_a_crash_and_gives_only_the_senders_orders(sender, text, subject, readers):
    taken, _ = read(post(sender, text, subject=subject, readers=readers))
    allowed = {"Wren": ["scan"], "Kestrel": ["hunt"], "Tamsin": []}[sender]
    assert set(taken) <= {f"{verb} {target}" for verb in allowed for target in (*ROSTER.living, None)}
