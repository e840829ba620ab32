"""The post with which a game opens."""

from ..engine.dice import seed_hash
from ..engine.roster import Roster
from .game import Game


def opening_post(game: Game) -> str:
    """The roster, first deadline and seed's hash, then the rules. None of it rests on the deal."""
    file, drafter = game.file, game.drafter()
    schedule, zone = file.schedule, file.schedule.timezone
    stage = game.rules().first_stage(schedule.opening)
    deadline = game.moved_deadline(stage.number) or schedule.first_deadline
    opening = drafter.opening_post(
        stage,
        Roster(file.cast.seats, gms=file.forum.gms),
        schedule.starts.astimezone(zone),
        deadline.astimezone(zone),
        seed_hash(game.seed),
    )
    return f"{opening}\n\n{drafter.rules_post()}"
