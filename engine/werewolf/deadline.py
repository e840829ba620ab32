"""Playing one deadline through its steps."""

from collections.abc import Iterable

from ..events import GM, PUBLIC
from . import dawn, day, steps, victory
from .attacks import bury
from .cycle import Cycle
from .plans import begin, carry_out, night_plans, plans_for

_OWN_STEPS = {**day.STEPS, **dawn.STEPS}


def play_to_the_lynch(cycle: Cycle) -> None:
    order = cycle.settings.day_order
    _run(cycle, (*steps.OPENING, *(order[: order.index("lynch")] if cycle.stage.day else ())))
    day.close_the_vote(cycle)


def play(cycle: Cycle) -> None:
    _run(cycle, steps.OPENING)
    if cycle.stage.day:
        _run(cycle, cycle.settings.day_order)
    if not (cycle.stage.day and victory.ends_by_day(cycle)):
        _night(cycle)
    _run(cycle, steps.DAWN)
    cycle.deliver(to_the_dead=cycle.settings.results_to_dead)
    victory.check_win(cycle)
    dawn.remember(cycle)


def _night(cycle: Cycle) -> None:
    cycle.at_dusk = cycle.position
    cycle.is_night = True
    cycle.tell(PUBLIC, "dusk")
    night_plans(cycle)
    _run(cycle, (*cycle.settings.night_order, "overrides"))
    if cycle.position.living == cycle.at_dusk.living:
        cycle.tell(PUBLIC, "quiet_night")  # the same event whatever the cause


def _run(cycle: Cycle, names: Iterable[str]) -> None:
    for name in names:
        if name in cycle.steps_run:  # a step that is in two lists runs once
            continue
        cycle.step, cycle.before_step = name, cycle.position
        cycle.tell(GM, "step", step=name)
        _take_step(cycle)
        cycle.steps_run.append(name)
        if cycle.events[-1].kind == "step":
            cycle.events.pop()


def _take_step(cycle: Cycle) -> None:
    actions = cycle.book.actions_at.get(cycle.step, ())
    # All begin before any takes effect, which makes them simultaneous.
    acts = [act for action in actions for plan in plans_for(cycle, action) if (act := begin(cycle, plan))]
    for act in acts:
        carry_out(cycle, act)
    if own := _OWN_STEPS.get(cycle.step):
        own(cycle)
    for hook in cycle.book.hooks.get(cycle.step, ()):
        hook(cycle)
    bury(cycle)
