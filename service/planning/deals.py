"""A random deal for a plan, from how many there are of each card."""

from collections.abc import Sequence
from itertools import cycle, islice

from ...engine.dice import Dice
from ...engine.ruleset import Part, Ruleset
from ..cast import MOST_PLAYERS
from ..dealing import line_of
from .faults import Faults, refusal
from .plan import Plan, listed


def suggest(plan: Plan) -> None:
    counts, packs = plan.house().rules.suggested_deal(len(plan.players))
    plan.counts, plan.packs = {card: str(count) for card, count in counts.items()}, ", ".join(packs)


def deal_at_random(plan: Plan, seed: str) -> None:
    """Each role that can be in a pack is shared evenly among the packs."""
    rules, counts, packs = plan.house().rules, _counts(plan), listed(plan.packs)
    roles = [
        Part(role, pack)
        for role in rules.roles
        for pack in islice(cycle(_packs_open_to(role, packs, rules)), counts.get(role, 0))
    ]
    if len(packs) > 1 and set(packs) - {part.pack for part in roles}:
        raise refusal("packs", "there are more packs than players to put in them")
    traits = [trait for trait in rules.traits for _ in range(counts.get(trait, 0))]
    try:
        dealt = rules.deal([each.name for each in plan.players], roles, traits, Dice(seed, 0))
    except ValueError as error:
        raise refusal("counts", error) from None
    plan.parts = {name: line_of(part) for name, part in dealt.items()}


def _counts(plan: Plan) -> dict[str, int]:
    faults, counts = Faults(), {}
    allowed = {str(number): number for number in range(MOST_PLAYERS + 1)}
    for card, text in plan.counts.items():
        if (number := allowed.get(text or "0")) is None:
            faults.add(f"counts.{card}", f"needs a whole number from 0 to {MOST_PLAYERS}")
        counts[card] = number or 0
    faults.refuse_any()
    return counts


def _packs_open_to(role: str, packs: Sequence[str], rules: Ruleset) -> Sequence[str | None]:
    try:
        rules.cast(Part(role, "any"))
    except ValueError:
        return [None]
    return packs or [None]
