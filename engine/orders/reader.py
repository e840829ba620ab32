"""A night's orders: who may give them, which are legal and in time, and what an edit changes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..decisions import Entry, Ruling, entered, with_rulings
from ..position import Position
from ..posts import History, Post
from ..readings import Reading, Source, Status, Verdict, key_for
from ..roster import Roster, Speaker
from ..ruleset import Ability, Order, Ruleset, Stage
from ..schedule import Window
from ..text import Prose
from .wording import Call, Interpreter

_NIGHT_NUMBER = re.compile(r"\b(?:night\s*|n)(\d{1,3})\b", re.I)
_NEXT_NIGHT = re.compile(r"\b(?:tomorrow|next night)\b", re.I)


@dataclass(frozen=True)
class OrderReader:
    rules: Ruleset
    position: Position
    roster: Roster
    stage: Stage
    window: Window

    def read(
        self, messages: Sequence[History], rulings: Sequence[Ruling] = (), entries: Sequence[Entry] = ()
    ) -> list[Reading]:
        """Everything that looked like an order, in the order given."""
        interpreter = Interpreter(self.roster, list(self.rules.abilities.values()))
        readings = [
            reading
            for history, speaker in self.roster.speakers(messages)
            if speaker.seat
            for reading in self._readings_of(history, speaker, speaker.seat, interpreter)
        ]
        readings = [*with_rulings(readings, rulings), *map(entered, entries)]
        return sorted(map(self._still_possible, readings), key=lambda reading: reading.time)

    def _still_possible(self, reading: Reading) -> Reading:
        """A ruling or an entry can be overtaken by a change of role."""
        if reading.counts and reading.seat:
            ability = self.rules.abilities[reading.action]
            if objection := self.objection(reading.seat, ability, reading.verdict.target):
                return replace(reading, verdict=reading.verdict.ignored(objection))
        return reading

    def objection(self, seat: str, ability: Ability, target: str | None) -> str | None:
        """Why the seat cannot give this order."""
        if ability not in self.rules.abilities_of(self.position.players[seat]):
            return "the sender has no such ability"
        return ability.forbids(self.position, seat, target) if target else None

    def _readings_of(
        self, history: History, speaker: Speaker, seat: str, interpreter: Interpreter
    ) -> list[Reading]:
        held = () if speaker.barred else self.rules.abilities_of(self.position.players[seat])
        source = Source.of(history)
        found: list[Reading] = []
        earlier: list[Call] | None = None
        for version in history.versions:
            calls = interpreter.calls(version.post, seat, held)
            if earlier is not None and _gist(calls) == _gist(earlier):
                continue
            time, flag = history.first.time, None
            if earlier is not None and not (speaker.barred or self.window.is_late(time)):
                time, flag = version.seen, self._edit_notice(version.seen)
                if found and not calls:
                    found[-1] = replace(found[-1], flag="the order was edited out of the message; it stands")
            for call in calls:
                verdict = self._timely(self._legal(call, seat), version.post, time)
                if earlier is None and version.post.edited and self.window.is_late(version.seen):
                    verdict = verdict.doubted("edited, and first seen after the deadline", likely=True)
                if speaker.barred:
                    verdict = verdict.ignored(speaker.barred)
                key = key_for("o", history.first.id, len(found))
                found.append(Reading(key, call.ability.name, seat, replace(source, time=time), verdict, flag))
            earlier = calls
        return found

    def _edit_notice(self, seen: datetime | None) -> str:
        if self.window.is_late(seen):
            return "an edit was first seen after the deadline; the earlier version stands"
        return "the order was edited; the new version counts from when it was seen"

    def _legal(self, call: Call, seat: str) -> Verdict:
        verdict, ability = call.verdict, call.ability
        if objection := self.objection(seat, ability, None):
            return verdict.ignored(objection)
        if verdict.target is None:
            return verdict
        legal = [
            each for each in (verdict.target, *verdict.backups) if not self.objection(seat, ability, each)
        ]
        if legal:
            verdict = replace(verdict, target=legal[0], backups=tuple(legal[1:]))
        elif set(verdict.candidates) - {verdict.target}:
            return replace(verdict, likely=False)
        else:
            return verdict.ignored(f"illegal: {self.objection(seat, ability, verdict.target)}")
        if verdict.status is Status.COUNTED and (query := ability.queries(self.position, seat, legal[0])):
            return verdict.doubted(query, likely=True)
        return verdict

    def _timely(self, verdict: Verdict, message: Post, time: datetime | None) -> Verdict:
        text = Prose.of(message.body).meant()
        nights = {int(number) for number in _NIGHT_NUMBER.findall(text)}
        if self.window.is_early(time):
            nights |= {int(number) for number in _NIGHT_NUMBER.findall(message.subject)}
            if self.stage.number in nights:
                return verdict
            if _NEXT_NIGHT.search(text):
                return verdict.doubted("sent before the update, perhaps for this night", likely=True)
        if excluded := self.window.excludes(time):
            return verdict.ignored(excluded)
        if nights - {self.stage.number} or _NEXT_NIGHT.search(text):
            return verdict.doubted("it speaks of another night", likely=True)
        return verdict


def _gist(calls: list[Call]) -> list[tuple[str, Status, str | None]]:
    return [(call.ability.name, call.verdict.status, call.verdict.target) for call in calls]


def as_order(reading: Reading, seat: str) -> Order:
    verdict = reading.verdict
    return Order(
        seat, reading.action, (verdict.target, *verdict.backups) if verdict.target else (), reading.key
    )
