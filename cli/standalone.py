"""Commands that need no running game."""

import secrets
from datetime import tzinfo
from pathlib import Path

import click

from ..engine.rulesets import RULESETS
from ..engine.text import own_bold
from ..service import counting, reports, scenario
from ..service.clock import iso
from ..service.gamefile import load_game_file
from ..service.sources import Access, read_source
from ..service.starter import write_game_file
from ..service.wording import questions_summary
from . import options
from .describe import not_counted, question_lines, setup_warnings
from .output import page_progress, say, say_json, warn


@click.command()
@click.argument("source")
@options.timezone_option
@options.day_first_option
@options.login_option
@options.json_option
def read(source: str, zone: tzinfo | None, day_first: bool | None, login: str | None, as_json: bool) -> None:
    """Show what the scraper sees in a saved page or at an address."""
    seen = read_source(source, Access(zone, login, day_first=day_first))
    if as_json:
        return say_json(reports.page_report(seen))
    say(f"{seen.page.title} ({seen.adapter.engine}, page {seen.page.number} of {seen.page.last})")
    for post in seen.page.as_shown:
        say(f"{post.id:>9}  {iso(post.time) or 'time unknown':20}  {post.author}{' (edited)' * post.edited}")
        for text in own_bold(post.body):
            say(f"{'':11}bold: {text}")
    return None


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@options.players_option
@options.gm_option
@click.option("--since", metavar="TIME", help="When the day opened.")
@click.option("--deadline", metavar="TIME", help="When it ends. Its whole minute is in time.")
@options.as_of_option
@options.timezone_option
@options.day_first_option
@click.option(
    "--set", "pairs", multiple=True, metavar="KEY=VALUE", help="A game setting, like no_lynch=true."
)
@options.login_option
@options.delay_option
@options.json_option
def count(
    sources: tuple[str, ...],
    players: list[str],
    gms: list[str],
    since: str | None,
    deadline: str | None,
    as_of: int | None,
    zone: tzinfo | None,
    day_first: bool | None,
    pairs: tuple[str, ...],
    login: str | None,
    delay: float,
    as_json: bool,
) -> None:
    """Count the votes in a thread, saved pages or transcripts."""
    window = options.time_of("--since", since, zone), options.time_of("--deadline", deadline, zone)
    request = counting.Request(
        Access(zone, login, delay, day_first), players, gms, *window, options.settings_of(pairs), as_of
    )
    with page_progress() as progress:
        counts = list(counting.count(sources, request, progress))
    for counted in counts:
        for warning in counted.warnings:
            warn(f"Warning: {warning}")
        if as_json:
            say_json(reports.count_report(counted.day.votes, counted.day.readings))
        else:
            _show_count(counted)


def _show_count(counted: counting.Counted) -> None:
    roster, questions = counted.count.roster, counted.questions
    say(counted.post())
    warn(*not_counted(counted.day.readings, roster), "", questions_summary(questions))
    for question in questions:
        warn(*question_lines(question, roster))


@click.command()
@click.argument("path", metavar="FILE", type=options.FILE)
@options.json_option
def adjudicate(path: Path, as_json: bool) -> None:
    """Play a what-if scenario through the engine, with no forum."""
    loaded = scenario.load_scenario(path)
    played, position = scenario.play_out(loaded)
    if as_json:
        return say_json(reports.scenario_report(played, position, loaded.cast.rules))
    for phase in played:
        say(f"===== {phase.stage.name}: the update =====", phase.drafts.update, "")
        for text in phase.drafts.results.values():
            say("----- Private -----", text, "")
        say("----- For the GM -----", *(f"Void: {line}" for line in phase.void), phase.drafts.trace, "")
    return say(f"Winner: {position.winner or 'none yet'}")


@click.command()
@click.argument("url")
@click.option("--output", "-o", "path", type=options.FILE, default="game.toml", help="Default: game.toml.")
@options.ruleset_option
@options.players_option
@options.gm_option
@options.login_option
@options.delay_option
def init(
    url: str, path: Path, ruleset: str, players: list[str], gms: list[str], login: str | None, delay: float
) -> None:
    """Write a game file from a thread's address."""
    with page_progress() as progress:
        found = write_game_file(
            url,
            path,
            Access(None, login, delay),
            gms,
            players,
            options.clock().now(),
            progress,
            RULESETS[ruleset]({}),
        )
    say(f"Wrote {path} with {found} players. Check its times, then: wolfclerk deal {path}")


@click.command()
@options.game_argument
@click.option(
    "--roles",
    default="",
    metavar="LIST",
    help='Like "2 werewolf/red, seer". The rest are villagers. Default: the usual deal for that size.',
)
@click.option("--traits", default="", metavar="LIST", help='Like "2 brutal, cursed, 2 rival".')
@click.option("--seed", metavar="TEXT", help="The same seed gives the same deal. Default: a new one.")
@click.option("--again", is_flag=True, help="Replace roles that are already in the file.")
def deal(path: Path, roles: str, traits: str, seed: str | None, again: bool) -> None:
    """Deal roles and traits at random into the game file."""
    from ..service import dealing  # its TOML writer is slow to load

    seed = seed or secrets.token_hex(8)
    dealing.deal(path, roles, traits, seed, again=again)
    for line in setup_warnings(load_game_file(path)):
        warn(line)
    say(f"Dealt {path} with the seed {seed}, which is as secret as the roles. Next: wolfclerk brief {path}")
