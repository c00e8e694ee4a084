"""`voicegame demo`."""

import argparse
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from io import StringIO
from pathlib import Path

from voicegame import games
from voicegame.audio.recordings import write_recording
from voicegame.audio.simulated import SimulatedRoom
from voicegame.cli.actors import Actors
from voicegame.cli.best_voice import BestVoice
from voicegame.cli.choices import chosen_settings
from voicegame.cli.log_path import check_recording_path, log_path
from voicegame.cli.models import load_recogniser, load_sentence_model
from voicegame.cli.output import complain
from voicegame.cli.sound import simulated_stage
from voicegame.errors import Problem
from voicegame.host.log import Log
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.session import Session
from voicegame.host.spec import spec_named
from voicegame.host.stage import Screens
from voicegame.lobby.evening import Evening
from voicegame.screen.terminal import Terminal
from voicegame.screen.view import Caption
from voicegame.storage.settings import EVERYONE, Settings
from voicegame.voice.engines import open_engine

_LONGEST_SECONDS = 900


def run(arguments: argparse.Namespace) -> int:
    if arguments.out:
        check_recording_path(arguments.out)
    values, seed = chosen_settings(arguments)[0].table, abs(arguments.seed or 0)
    spec = spec_named(arguments.game, games.GAMES).played_as(values.mode if hasattr(arguments, "mode") else "")
    spec = replace(spec, deal=spec.demo.deal)
    with (
        closing(Log(log_path(arguments))) as log,
        closing(BestVoice()) as voice,
        closing(open_engine()) as player_engine,
        tempfile.TemporaryDirectory() as folder,  # a demo leaves no players and no saves behind
    ):
        voice.fetch(complain)
        recogniser = load_recogniser(values.engine, values.model)
        room = SimulatedRoom(seed, record=arguments.out is not None)
        screens = Screens(Terminal(StringIO(), sys.stdout))
        session = Session(simulated_stage(room, voice, recogniser, screens), screens, log)
        session.sentences = load_sentence_model()
        settings = Settings(Path(folder), {EVERYONE: dict(spec.demo.settings)})
        party = Party(session, Path(folder), settings, seed=seed)
        party.open()
        actors = Actors(spec.demo.players, player_engine, room.perform, seed)
        actors.blanks = spec.demo.blanks
        actors.narrate = lambda name, action: screens.caption(Caption("player", f"{name}: {action}"))
        log.readers.append(actors.follow)
        for _ in session.steps(Evening(party, games.GAMES).play((spec, Roster(list(actors.names))))):
            actors.act(session.now, session.is_quiet)
            if session.now > _LONGEST_SECONDS:
                raise Problem("The demo's players could not make themselves heard; run voicegame doctor.")
    if arguments.out:
        write_recording(arguments.out, room.recording())
    return 0
