"""The Jester distorts one act of a player, by the table in the `jester_table` setting."""

from collections.abc import Callable
from dataclasses import replace

from ...abilities import Order, Terms
from ...events import only
from ..card import Act, Action, Card, Grant, Proposal
from ..cycle import Cycle
from ..limits import not_on_self
from ..plans import Plan, legal_targets, night_plans, plans_for, target_of
from ..rulebook import WARD
from ..settings import Trick, WerewolfSettings

_DELAYED = "delayed"  # the ability, source, target and details of an act that slipped a night


def trick_on(action: Action, settings: WerewolfSettings) -> Trick:
    return settings.jester_table.get(action.name, action.trick)


def _only_once(proposal: Proposal) -> str | None:
    tricked = proposal.sender.past.get(proposal.order.ability, ())
    if proposal.settings.jester_once == "game" and tricked:
        return "that ability is used up"
    return "each player can be tricked only once" if proposal.target in tricked else None


def _trick(cycle: Cycle, act: Act) -> None:
    victim, about = act.target, (act.actor, act.target)
    plans = [
        plan
        for plan in night_plans(cycle)
        if trick_on(plan.action, cycle.settings) != "none" and target_of(cycle, plan)
    ]
    own = {plan.power.key: plan for plan in plans if plan.seat == victim and not plan.action.per_pack}
    wolves = [
        seat
        for seat in cycle.position.members(cycle.player(victim).pack)
        if cycle.player(seat).role == "werewolf"
    ]
    hunts = [
        plan
        for plan in plans
        if plan.action.per_pack
        and victim in wolves
        and cycle.player(plan.seat).pack == cycle.player(victim).pack
    ]
    if own:
        _distort(cycle, own[cycle.pick("jester_act", own, *about)], act)
    elif not hunts:
        _switch_on(cycle, victim)
    for hunt in hunts:
        if cycle.chance("jester", 1, len(wolves), *about):
            _distort(cycle, hunt, act)


def _distort(cycle: Cycle, plan: Plan, trick: Act) -> None:
    _EFFECTS[trick_on(plan.action, cycle.settings)](cycle, plan, trick)


def _move(cycle: Cycle, plan: Plan, trick: Act) -> None:
    aimed_at = target_of(cycle, plan)
    if others := [seat for seat in legal_targets(cycle, plan) if seat != aimed_at]:
        target = cycle.pick("jester_target", others, trick.actor, trick.target, plan.action.name)
        plan.order, plan.tricked = replace(plan.order, targets=(target,)), trick.target


def _reroll(cycle: Cycle, plan: Plan, trick: Act) -> None:
    about, menu = (trick.actor, trick.target, plan.action.name), plan.action.menu
    others = [
        str(number) for number in range(1, len(menu) + 1) if (str(number),) != plan.order.terms.details[:1]
    ]
    if not others:
        return
    number = cycle.pick("jester_question", others, *about)
    subject, target, details = menu[int(number) - 1].subject, plan.seat, [number]
    if subject == "player":
        target = cycle.pick("jester_target", cycle.position.living, *about)
    elif subject == "card":
        details.append(cycle.pick("jester_card", cycle.book.cards, *about))
    terms = replace(plan.order.terms, details=tuple(details))
    plan.order, plan.tricked = replace(plan.order, targets=(target,), terms=terms), trick.target


def _cancel(cycle: Cycle, plan: Plan, trick: Act, effect: Trick = "cancel") -> None:
    cycle.plans[plan.action.name].remove(plan)
    cycle.tell(only(trick.target), "undone", ability=plan.action.name, effect=effect)


def _delay(cycle: Cycle, plan: Plan, trick: Act) -> None:
    _cancel(cycle, plan, trick, "delay")
    target = target_of(cycle, plan) or plan.seat
    cycle.note(plan.seat, _DELAYED, plan.action.name, plan.power.source, target, *plan.order.terms.details)


def _switch_on(cycle: Cycle, victim: str) -> None:
    """A shut eye opens."""
    for power in cycle.book.powers(cycle.player(victim)):
        flips = cycle.book.is_nightly(power.ability) and trick_on(power.ability, cycle.settings) == "flip"
        if flips and power.left != 0 and not cycle.player(victim).note(WARD):
            order = Order(victim, power.ability.name, (victim,), "a Jester's trick")
            plans = plans_for(cycle, power.ability)
            plans[:] = [*(plan for plan in plans if plan.seat != victim), Plan(order, power, tricked=victim)]
            return


def _resume_delayed(cycle: Cycle) -> None:
    """Last night's act comes up again, below any fresh order."""
    for seat in cycle.position.players:
        if delayed := cycle.player(seat).note(_DELAYED):
            ability, source, target, *details = delayed
            cycle.note(seat, _DELAYED)
            cycle.assume(Order(seat, ability, (target,), "a Jester's trick", Terms(source, tuple(details))))


_EFFECTS: dict[Trick, Callable[[Cycle, Plan, Act], None]] = {
    "move": _move,
    "reroll": _reroll,
    "flip": _cancel,
    "cancel": _cancel,
    "delay": _delay,
}

_TRICK = Action(
    "trick",
    ("trick", "prank", "jest"),
    step="jester",
    effect=_trick,
    limits=(not_on_self, _only_once),
    trick="none",
)

JESTER = Card("jester", "trait", (Grant(_TRICK),), hooks={"liar": _resume_delayed})
