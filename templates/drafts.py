"""The texts of one phase, each rendered from its own audience's view."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..engine.events import GM, PUBLIC
from ..engine.record import Drafts
from ..engine.ruleset import Outcome, Ruleset, Stage
from .dialects import PLAIN, Dialect
from .renderer import Renderer
from .views import Count, View, count_view, events_view, local


@dataclass(frozen=True)
class Drafter:
    game: str
    dialect: Dialect
    overrides: Path | None = None

    def interim_count(self, day: str | None, count: Count) -> str:
        view = {"game": self.game, "day": day, "count": count_view(count)}
        return Renderer(self.dialect, self.overrides).render("count.j2", view)

    def closing(
        self, rules: Ruleset, stage: Stage, count: Count, outcome: Outcome, next_deadline: datetime | None
    ) -> Drafts:
        renderer = Renderer(self.dialect, self.overrides)
        roster, position = count.roster, outcome.position
        heading: View = {"game": self.game, "day": stage.day, "night": stage.night}
        counted = {**heading, "count": count_view(count)}
        following = rules.stage(stage.number + 1)
        public = {
            **counted,
            "events": events_view(outcome.events, roster, lambda audience: audience == PUBLIC),
            "living": [
                {"name": roster.holder(seat), "zombie": position.players[seat].zombie}
                for seat in position.living
            ],
            "next": None
            if position.winner
            else {"name": following.name, "deadline": local(next_deadline, count.zone)},
        }

        def result(seat: str) -> str:
            events = events_view(outcome.events, roster, lambda audience: seat in audience.seats)
            view = {**heading, "recipient": roster.holder(seat), "events": events}
            return renderer.render(f"{rules.name}/result.j2", view)

        told = {seat for event in outcome.events for seat in event.audience.seats}
        everything = events_view(outcome.events, roster, lambda audience: audience in (PUBLIC, GM))
        return Drafts(
            final_count=renderer.render("final_count.j2", counted) if stage.day else None,
            update=renderer.render(f"{rules.name}/update.j2", public),
            results={seat: result(seat) for seat in position.players if seat in told},
            trace=Renderer(PLAIN, self.overrides).render(
                f"{rules.name}/trace.j2", {**heading, "events": everything}
            ),
        )
