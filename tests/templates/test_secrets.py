"""Two secret states that should look alike give the same bytes."""

import pytest

from support.hosting import wolfclerk


@pytest.fixture(params=["plain", "stellaris"])
def theme(request):
    return request.param


@pytest.fixture
def themed(host, theme):
    host.rewrite("ruleset =", f'theme = "{theme}"\nruleset =')
    return host


@pytest.mark.parametrize(
    "part", ['"villager", traits = ["cursed"]', '"villager", traits = ["blessed"]', '"apprentice"']
)
def test_a_hidden_card_leaves_a_villagers_role_message(themed, part):
    plain = themed("brief", "Oxbow").out
    themed.rewrite('Oxbow = { role = "villager"', f"Oxbow = {{ role = {part}")
    assert themed("brief", "Oxbow").out == plain


def test_an_aware_blessed_is_told(themed):
    themed.rewrite(
        'Oxbow = { role = "villager"', 'Oxbow = { role = "villager", traits = ["blessed"], aware = true'
    )
    assert "Blessed" in themed("brief", "Oxbow").out


def test_the_rules_post_shows_nothing_of_the_deal_or_the_hunting_pattern(themed):
    before = themed("draft", "rules").out
    themed.rewrite('"seer"', '"priest", traits = ["jester"]')
    themed.rewrite('Marrow = { role = "werewolf"', 'Marrow = { role = "werewolf", pack = "red"')
    themed.rewrite("[players]", '[settings]\nhunt_order = ["red", "wolves"]\n[players]')
    assert themed("draft", "rules").out == before


def test_every_night_without_a_kill_reads_the_same(tmp_path, theme):
    def update(traits, *orders):
        path = tmp_path / "scenario.toml"
        path.write_text(f"""
            ruleset = "werewolf"
            theme = "{theme}"
            phases = [{{ orders = {list(orders)}, dice = {{ eye = true }} }}]
            [players]
            Ada = "werewolf"
            Ben = {{ role = "villager", traits = {traits} }}
            Cy = "guardian_angel"
            Di = "villager"
            Eve = "villager"
        """)
        return wolfclerk("adjudicate", path, "--json").json["phases"][0]["public"]

    hunt = "Ada: hunt Ben"
    assert {
        update([], hunt, "Cy: guard Ben"),
        update(["blessed"], hunt),
        update(["cursed"], hunt),
        update(["cloak_of_invisibility"], hunt, "Ben: cloak"),
        update(["one_eye_open"], hunt, "Ben: open eye"),
        update(["distiller"], hunt, "Ben: block Ada"),
    } == {update([])}
