"""A day's votes under the house's rules, and what each question about them can change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..ballots import Ballots
from ..questions import Question, Stake, notices, vote_questions
from ..readings import Reading
from ..settings import Settings
from ..tally import leaders, standing_votes, trails
from .majority import could_move_the_majority, hammer, until_the_majority


@dataclass(frozen=True)
class Day:
    as_read: Sequence[Reading]
    living: Sequence[str]
    settings: Settings
    sidelined: Collection[str] = ()

    @cached_property
    def _voters(self) -> list[str]:
        return [seat for seat in self.living if seat not in self.sidelined]

    @cached_property
    def hammer(self) -> Reading | None:
        """The vote that ended the day, where a majority does."""
        return hammer(self.as_read, self._voters) if self.settings.majority else None

    @cached_property
    def readings(self) -> list[Reading]:
        return until_the_majority(self.as_read, self._voters) if self.hammer else list(self.as_read)

    @cached_property
    def votes(self) -> dict[str, str | None]:
        return standing_votes(self.readings, self.living)

    @cached_property
    def last_steps(self) -> dict[str, Reading]:
        return {seat: trail[-1] for seat, trail in trails(self.readings, self.living).items() if trail}

    @cached_property
    def votes_as_cast(self) -> dict[str, str | None]:
        """The earliest standing vote first, which can break a tie."""
        places = {id(reading): place for place, reading in enumerate(self.readings)}
        cast = sorted(self.last_steps, key=lambda seat: places[id(self.last_steps[seat])])
        return {seat: self.votes[seat] for seat in (*cast, *self.votes)}

    def questions(self, excused: Collection[str], ballots: Ballots) -> list[Question]:
        questions = vote_questions(self.readings, self.living, excused, ballots)
        decisive = could_move_the_majority(self.readings, self._voters) if self.settings.majority else []
        tied = leaders(ballots.weighed(self.votes))
        if self.settings.tie == "first" and len(tied) > 1:  # an answer may change when a vote was cast
            decisive += (
                each.reading for each in questions if self.votes.get(each.reading.seat or "") in tied
            )
        raised = (
            replace(each, stake=Stake.LYNCH) if each.reading in decisive else each for each in questions
        )
        return [*raised, *notices(self.readings)]
