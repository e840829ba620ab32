"""The ruleset, settings and players, as a game file and a scenario both give them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..engine.names import account
from ..engine.position import Player, Position
from ..engine.roster import Holder, Seat
from ..engine.ruleset import Ruleset
from ..engine.rulesets import RULESETS
from ..engine.settings import NO_LYNCH
from .validation import Name, Names, Problems, Table, clean_name

CAST_KEYS = ("ruleset", "settings", "players")
MOST_PLAYERS = 200


@dataclass(frozen=True)
class Cast:
    rules: Ruleset
    settings: dict[str, Any]  # those that the file gives
    position: Position
    seats: tuple[Seat, ...]


class _PlayerTable(Table):
    pack: Name | None = None
    aliases: Names = ()
    traits: Names = ()


def read_cast(table: Mapping[str, Any], problems: Problems) -> Cast | None:
    name = problems.choice(table.get("ruleset"), RULESETS, "ruleset", "ruleset")
    # Under an unknown ruleset the rest is checked against the first, so that its problems are told too.
    kind = RULESETS[name or next(iter(RULESETS))]
    parsed = problems.parse(kind.settings_model, table.get("settings", {}), "settings")
    settings = parsed.model_dump(mode="json", exclude_unset=True) if parsed else {}
    rules = kind(settings)
    raw = table.get("players")
    if not isinstance(raw, Mapping) or not 0 < len(raw) <= MOST_PLAYERS:
        problems.add(
            "players", f'needs a table of 1 to {MOST_PLAYERS} lines like: Wren = {{ role = "villager" }}'
        )
        return None
    packs: dict[str, str] = {}
    read = [_read_player(key, line, rules, packs, problems) for key, line in raw.items()]
    seats = tuple(seat for seat, _ in read if seat)
    refuse_shared_names(seats, problems)
    position = Position({seat.name: player for seat, player in read if seat and player})
    if len(position.players) < len(raw):
        return None
    for place, cause in rules.problems(position):
        problems.add(place, cause)
    return Cast(rules, settings, position, seats)


def _read_player(
    key: str, line: object, rules: Ruleset, packs: dict[str, str], problems: Problems
) -> tuple[Seat | None, Player | None]:
    place = f"players.{key.strip()[:40]}"
    table = problems.keys_of({"role": line} if isinstance(line, str) else line, place)
    if table is None:
        return None, None
    if "role" not in table and any(isinstance(value, Mapping) for value in table.values()):
        problems.add(place, "a name with a dot in it needs quotes")
        return None, None
    role = problems.choice(table.get("role"), rules.roles, f"{place}.role", "role")
    fields = problems.parse(_PlayerTable, table, place, also=["role"]) or _PlayerTable()
    if fields.traits:
        problems.add(f"{place}.traits", f"the {rules.name} ruleset has no traits")
    try:
        seat = Seat((Holder(clean_name(key)),), fields.aliases)
        pack = fields.pack and packs.setdefault(fields.pack.casefold(), fields.pack)
        return seat, rules.cast(role, pack) if role else None
    except ValueError as error:
        problems.add(place, str(error))
        return None, None


def refuse_shared_names(seats: tuple[Seat, ...], problems: Problems) -> None:
    owners: dict[str, Seat | None] = {account(NO_LYNCH): None}
    for seat in seats:
        for name in (*seat.accounts, *seat.aliases):
            owner = owners.setdefault(account(name), seat)
            if owner is not seat:
                problems.add(
                    f"players.{seat.name}", f"shares a name or alias with {owner.name if owner else NO_LYNCH}"
                )
