"""Commands that show a game. Public and private text never come from the same one."""

from pathlib import Path

import click

from ..engine.errors import BadInput, nearest
from ..engine.phase import Phase
from ..engine.tally import totals
from ..service import drafting, reports
from ..service.clock import iso
from ..service.game import Game
from ..templates.dialects import DIALECTS
from ..templates.renderer import when
from . import options
from .describe import decision_line, not_counted, question_lines, questions_summary, reading_line
from .output import say, say_json, warn


@click.command()
@options.game_argument
@options.json_option
def status(path: Path, as_json: bool) -> None:
    """Show the phase, the count and the last good read."""
    with options.game(path) as game:
        if as_json:
            say_json(reports.status_report(game))
        elif ending := game.ending():
            say(f"{game.file.name}: over after {ending.name}.", f"Winner: {ending.position.winner}")
            say(f"Dice seed: {game.seed}")
        else:
            _show_status(game, game.phase())


def _show_status(game: Game, phase: Phase) -> None:
    reads, roster = game.reads, phase.roster
    if game.timing().closed:
        state = "is closed; its drafts wait"
    elif phase.window.is_late(game.clock.now()):
        state = "is past its deadline, and waits for a complete read"
    else:
        state = "is open"
    inbox = (iso(reads.inbox) or "never") if game.file.forum.login else "no login"
    say(
        f"{game.file.name}: {phase.stage.name} {state}.",
        f"Deadline: {when(phase.deadline.astimezone(phase.zone))}",
    )
    say(f"Last good read: thread {iso(reads.thread) or 'never'}, inbox {inbox}")
    if reads.alarm:
        say(f"ALARM: {reads.alarm}")
    if phase.stage.day:
        say("")
        for target, total in totals(phase.votes):
            voters = (roster.holder(seat) for seat, vote in phase.votes.items() if vote == target)
            say(f"{total:3}  {roster.holder(target)}: {', '.join(voters)}")
        silent = [seat for seat, vote in phase.votes.items() if vote is None and seat not in phase.away]
        say(f"{len(silent):3}  not voting: {', '.join(map(roster.holder, silent)) or '-'}")
    if phase.away:
        say(f"{len(phase.away):3}  away: {', '.join(map(roster.holder, phase.away))}")
    if lines := not_counted(phase.vote_readings, roster):
        say(*lines)
    if absences := [each for each in phase.absence_readings if each.counts]:
        say("", "Absences:", *(reading_line(each, roster) for each in absences))
    say("", questions_summary(phase.questions))


@click.command()
@options.game_argument
@options.json_option
def questions(path: Path, as_json: bool) -> None:
    """List what waits for your ruling, the weightiest first."""
    with options.game(path) as game:
        phase = game.phase()
    if as_json:
        return say_json(reports.questions_report(phase.questions))
    say(questions_summary(phase.questions))
    for question in phase.questions:
        say("", *question_lines(question, phase.roster))
    if phase.questions:
        say("", f"Rule with: wolfclerk answer {path} KEY count [NAME] | ignore | clear")
    return None


@click.command()
@options.game_argument
@options.json_option
def orders(path: Path, as_json: bool) -> None:
    """Show tonight's orders and who still owes one (private)."""
    with options.game(path) as game:
        if as_json:
            return say_json(reports.orders_report(game))
        phase = game.phase()
    others = [each for each in phase.order_readings if each not in phase.standing_orders]
    sections = {
        "Standing": [reading_line(each, phase.roster) for each in phase.standing_orders],
        "Owed": [f"{phase.roster.holder(seat)}: {ability}" for seat, ability in phase.owed_orders],
        "Open questions": [reading_line(each, phase.roster) for each in others if each.is_open],
        "Replaced": [reading_line(each, phase.roster) for each in others if each.counts and not each.is_open],
        "Ignored": [reading_line(each, phase.roster) for each in others if not (each.counts or each.is_open)],
    }
    say(f"PRIVATE: orders for {phase.stage.night}")
    for title, lines in sections.items():
        if lines:
            say("", f"{title}:", *lines)
    return None


@click.command()
@options.game_argument
def log(path: Path) -> None:
    """List every decision that you have made (private)."""
    with options.game(path) as game:
        entries, roster = game.store.ledger.log(), game.roster()
    for entry in entries:
        notes = f" ({entry.reason})" * bool(entry.reason) + " [undone]" * entry.withdrawn
        what = decision_line(entry.decision, roster)
        say(f"{entry.id:3}  {iso(entry.made)}  phase {entry.phase}  {what}{notes}")
    if not entries:
        say("No decisions yet.")


@click.command()
@options.game_argument
@click.argument(
    "which", type=click.Choice(["count", "final", "update"], case_sensitive=False), required=False
)
@options.phase_option
def draft(path: Path, which: str | None, phase: int | None) -> None:
    """Print a public post to paste: a count, or the update.

    By default, the interim count while the phase is open, and the update once it has closed.
    """
    with options.game(path) as game:
        is_open = not (game.ending() or game.timing().closed)
        if which == "count" or (which is None and phase is None and is_open):
            if phase is not None:
                raise BadInput('--phase: an earlier phase has only its "final" count and its "update"')
            text = drafting.interim_count(game)
        else:
            record = drafting.record_to_show(game, phase)
            text = (record.drafts.final_count if which == "final" else record.drafts.update) or ""
            if not text:
                raise BadInput(f"{path}: there was no vote in {record.name}")
            if which != "final":
                drafting.note_shown(game, record)
        say(text)
        _warn_before_pasting(game, text)


def _warn_before_pasting(game: Game, text: str) -> None:
    if len(text) > (limit := DIALECTS[game.file.adapter.engine].longest_post):
        warn(f"Warning: this has {len(text)} characters, and the forum's usual limit is {limit}.")
    if game.reads.alarm:
        warn(f"Warning: the last poll failed: {game.reads.alarm}")
    if not game.ending() and any(question.matters for question in game.phase().questions):
        warn("Warning: open questions can change the result; see `wolfclerk questions`.")


@click.command()
@options.game_argument
@click.argument("player", required=False)
@options.phase_option
def results(path: Path, player: str | None, phase: int | None) -> None:
    """Print the results to send to players (private)."""
    with options.game(path) as game:
        record, roster = drafting.record_to_show(game, phase), game.roster()
    seat = roster.seat_of(player) if player else None
    if player and not seat:
        raise BadInput(
            f'{path}: "{player}" is not a player; {nearest(player, map(roster.holder, roster.living))}'
        )
    texts = [text for recipient, text in record.drafts.results.items() if seat in (None, recipient)]
    if texts:
        say(f"\n\n{'-' * 40}\n\n".join(texts))
    else:
        warn(f"There is nothing to send for {record.name}.")


@click.command()
@options.game_argument
@options.phase_option
def trace(path: Path, phase: int | None) -> None:
    """Show how a deadline was resolved, step by step (private)."""
    with options.game(path) as game:
        record = drafting.record_to_show(game, phase)
    say(f"PRIVATE: how {record.name} was resolved", "", record.drafts.trace)
