"""The lobby, `voicegame play` and `voicegame resume`."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from voicegame import games
from voicegame.awake import AwakeWhileActive
from voicegame.cli.choices import categories_of, chosen_settings
from voicegame.cli.log_path import log_path
from voicegame.cli.models import load_sentence_model
from voicegame.cli.recogniser_loader import RecogniserLoader
from voicegame.cli.runtimes import LISTENING, require_runtimes
from voicegame.cli.sound import live_stage
from voicegame.errors import Problem
from voicegame.host import faults
from voicegame.host import wording as common
from voicegame.host.log import Log
from voicegame.host.party import Party
from voicegame.host.roster import Roster, checked_names
from voicegame.host.session import Session
from voicegame.host.spec import DAILY, GameSpec, codecs_of, spec_named
from voicegame.host.stage import Screens, Stage
from voicegame.host.typed_stages import ScriptedStage, TerminalStage
from voicegame.host.waiting import Flow
from voicegame.lobby import wording as lobby
from voicegame.lobby.evening import Evening
from voicegame.rules.seats import MOST_PEOPLE, MOST_SEATS
from voicegame.screen.terminal import Terminal
from voicegame.screen.view import Caption
from voicegame.storage.files import home
from voicegame.storage.options import Values
from voicegame.storage.records import Feat
from voicegame.storage.save_format import Game
from voicegame.storage.saves import InUse, Save, unfinished
from voicegame.storage.settings import EVERYONE, Settings
from voicegame.storage.stores import Stores
from voicegame.voice.cues import Cue
from voicegame.words.custom import evenings_lists
from voicegame.words.lexicon import Lexicon


def run(arguments: argparse.Namespace) -> int:
    table = _table(arguments) if arguments.command == "play" else None
    settings, problems = chosen_settings(arguments, table.people if table else None)
    spec = _way_to_play(arguments, settings, table) if table else None
    own_lists, bad_lists = evenings_lists(arguments.word_lists, home())
    problems += bad_lists
    categories = () if arguments.categories is None else categories_of(arguments.categories, Lexicon.load(own_lists))
    recovered = _credit_interrupted_wins(settings)
    opening: Callable[[Evening], Flow] = Evening.host
    if spec and table:
        spec.check_flags(settings.flags.get(EVERYONE, {}), len(table.players))
        opening = lambda evening: evening.play((spec, table))  # noqa: E731
    elif arguments.command == "resume":
        save = _latest_game(problems, recovered)
        settings.restore_flags(save.game.flags)
        opening = lambda evening: evening.resume(save)  # noqa: E731
    problems += map(Problem, recovered)

    with ExitStack() as stack:
        log = stack.enter_context(closing(Log(log_path(arguments))))
        terminal = stack.enter_context(closing(Terminal()))
        screens = stack.enter_context(closing(_screens(arguments, terminal)))
        stage, loader = _stage(arguments, settings.table, terminal, screens, stack, problems)
        if not stage.scripted:
            _stay_awake_during_play(log, stack)
        session = Session(stage, screens, log)
        party = Party(session, home(), settings, own_lists=own_lists, categories=categories, seed=arguments.seed)
        stack.callback(party.stores.catch_up)  # however the evening ends
        try:
            for _ in session.steps(_evening(party, loader, problems, opening, has_lobby=arguments.command is None)):
                party.stores.catch_up_if_due()
        except KeyboardInterrupt:
            terminal.caption(Caption("notice", common.STOPPED))
    return 0


async def _evening(
    party: Party,
    loader: RecogniserLoader | None,
    problems: Sequence[Problem],
    opening: Callable[[Evening], Flow],
    *,
    has_lobby: bool,
) -> None:
    session = party.session
    hello = session.say(Cue.HELLO, lobby.WELCOME if has_lobby else lobby.HELLO)
    await session.until(lambda: hello.end is not None or session.stage.trouble is not None)
    if loader is None:
        session.sentences = load_sentence_model()
    else:
        loader.start(session)
    for problem in problems:
        party.warn(str(problem))
    party.open()
    if loader is not None and (no_model := await loader.wait_until_ready(session)):
        session.warn(faults.no_sound(str(no_model)))
        await session.finish_speaking()  # or a line that was typed during the wait would cut it off
    await opening(Evening(party, games.GAMES))


def _stay_awake_during_play(log: Log, stack: ExitStack) -> None:
    awake = stack.enter_context(closing(AwakeWhileActive()))
    # The host's own lines are no sign of a table: it repeats its reminders to an empty room.
    log.readers.append(lambda record: None if record["event"] == "said" else awake.note_activity())


def _way_to_play(arguments: argparse.Namespace, settings: Settings, table: Roster) -> GameSpec:
    mode = "together" if arguments.daily and not hasattr(arguments, "mode") else settings.table.mode
    spec = spec_named(arguments.game, games.GAMES).played_as(mode, is_daily=arguments.daily)
    if arguments.daily and spec.name != DAILY:
        raise Problem("Today's chain is played together; use play chain --mode together --daily.")
    if len(table.players) < spec.players[0]:
        raise Problem(
            f"A game needs at least {spec.players[0]} players; give --players Ann,Bob, or add a computer with --bots 1."
        )
    return spec


def _table(arguments: argparse.Namespace) -> Roster:
    spec = spec_named(arguments.game, games.GAMES)
    table = Roster([] if arguments.players is None else checked_names(arguments.players.split(",")))
    if arguments.teams is not None:
        _add_teams(table, arguments.teams)
    if arguments.bots < 0:
        raise Problem("--bots cannot be negative; give the number of computer players, as in --bots 1.")
    count = len(table.players) + arguments.bots
    if count > spec.players[-1]:
        raise Problem(
            f"{count} players are too many; a table seats at most {spec.players[-1]}, computers included. "
            'More can play with --teams "Robins=Ann+Bob,Owls".'
        )
    table.add_bots(arguments.bots)
    return table


def _add_teams(table: Roster, text: str) -> None:
    """Seat teams given as "Robins=Ann+Bob,Owls"."""
    for team, has_members, members in (part.partition("=") for part in text.split(",")):
        if not team.strip() or (has_members and not all(map(str.strip, members.split("+")))):
            raise Problem("--teams has an empty name; give teams as in Robins=Ann+Bob,Owls.")
        team, *names = checked_names([team, *(members.split("+") if has_members else ())])
        checked_names([*table.names, team, *names])
        table.team_up(team, names)
        if len(table.individuals) > MOST_PEOPLE or len(table.players) > MOST_SEATS:
            raise Problem(f"--teams gives too many; a table has at most {MOST_SEATS} seats, for {MOST_PEOPLE} people.")


def _credit_interrupted_wins(settings: Settings) -> list[str]:
    """Count each game that was won just before a crash, and return a line about each."""

    def feats_of(game: Game) -> list[Feat]:
        return [each.feat for each in spec_named(game.kind, games.GAMES).highlights(game) if each.feat]

    won = Stores(home(), settings).recover(codecs_of(games.GAMES), feats_of)
    return [f"The last game was finished: {common.wins(game.winners)}" for game in won]


def _latest_game(problems: list[Problem], recovered: Sequence[str]) -> Save:
    """What is wrong with any later ones is added to `problems`."""
    passed_over: list[Problem] = []
    for found in unfinished(home(), codecs_of(games.GAMES)):
        if isinstance(found, Save):
            problems += passed_over
            return found
        if isinstance(found, InUse):
            raise found
        passed_over.append(found)
    none_left = Problem(common.joined(*recovered, "There is no unfinished game; start one with voicegame."))
    raise passed_over[0] if passed_over else none_left


def _screens(arguments: argparse.Namespace, terminal: Terminal) -> Screens:
    screens = Screens(terminal, echoes=terminal.interactive, uses_browser=not arguments.no_browser)
    if arguments.screen:
        screens.open_browser(screens.serve_page(arguments.port or 0))
    elif arguments.port is not None or arguments.no_browser:
        raise Problem("--port and --no-browser are for the large-print page; add --screen.")
    return screens


def _stage(
    arguments: argparse.Namespace,
    values: Values,
    terminal: Terminal,
    screens: Screens,
    stack: ExitStack,
    problems: list[Problem],
) -> tuple[Stage, RecogniserLoader | None]:
    if not arguments.typed:
        require_runtimes(LISTENING)
        try:
            return live_stage(values, screens, stack, problems)
        except Problem as problem:
            if hasattr(arguments, "input") or hasattr(arguments, "output"):
                raise
            if values.input or values.output:  # a remembered device that is not here tonight
                problems.append(Problem(faults.usual_devices(str(problem))))
                return _stage(arguments, replace(values, input="", output=""), terminal, screens, stack, problems)
            screens.caption(Caption("notice", faults.no_sound(str(problem))))
    stage = TerminalStage if terminal.interactive else ScriptedStage
    return stage(screens, lambda: terminal.ended), None
