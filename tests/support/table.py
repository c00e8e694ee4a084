"""A table to play at in tests: typed from a pipe, or spoken to a host whose ears and voice are make-believe."""

from dataclasses import dataclass
from random import Random

from voicegame import games
from voicegame.games.chain.hints import playable
from voicegame.hearing.heard import Candidate, Heard
from voicegame.host.log import Log
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.session import Session
from voicegame.host.spec import codecs_of, spec_named
from voicegame.host.stage import Key, Screens
from voicegame.host.typed_stages import ScriptedStage, TerminalStage
from voicegame.lobby.evening import Evening
from voicegame.rules import chain, race
from voicegame.screen.view import Entry
from voicegame.storage.save_format import Game
from voicegame.storage.saves import Save
from voicegame.storage.settings import EVERYONE, Settings

CODECS = codecs_of(games.GAMES)


class FakeScreen:
    def __init__(self):
        self.views, self.captions, self.typed = [], [], []

    def show(self, view):
        self.views.append(view)

    def caption(self, caption):
        self.captions.append(caption)

    def entries(self):
        typed, self.typed = self.typed, []
        return typed

    def is_typing(self):
        return False

    def has_draft(self):
        return False

    def outdate_draft(self): ...


def chain_card(text):
    return chain.Card(text.removeprefix("lightning "), text.startswith("lightning "))


def race_card(text):
    """As in "two hearts", "wild red" or "wild"."""
    rank, _, kind = text.partition(" ")
    return next(card for card in race.DECK if card.rank == rank and (card.suit or card.colour or "") == kind)


class Table:
    def __init__(self, folder, *, sentences=None, **flags):
        self.screen, self.events = FakeScreen(), []
        self.screens = Screens(self.screen, echoes=True)
        self.stage = self.make_stage()
        self.log = Log()
        self.log.readers.append(self.events.append)
        self.session = Session(self.stage, self.screens, self.log)
        self.session.sentences = sentences
        self.settings = Settings(folder, {EVERYONE: flags})
        self.settings.load()
        self.party = Party(self.session, folder, self.settings, seed=1)
        self.party.open()
        self.is_over = False

    def make_stage(self):
        return ScriptedStage(self.screens, lambda: False)

    def set(self, player=EVERYONE, **values):
        self.settings.add_flags({player.casefold(): values})
        self.party.apply_settings()

    def deal(self, bots=(), teams=None, **hands):
        names = [name.title() for name in hands]
        save = self._save("chain", names, bots, [chain.Card("colors")] * 40)
        save.game.teams = teams or {}
        cards = tuple(tuple(map(chain_card, hand)) for hand in hands.values())
        self._start(save, chain.State(cards, (chain.Card("colors"),) * 30))

    def deal_race(self, bots=(), teams=None, **decks):
        save = self._save("race", [name.title() for name in decks], bots, list(race.DECK))
        save.game.teams = teams or {}
        self._start(save, race.State(tuple(tuple(map(race_card, deck)) for deck in decks.values())))

    def play(self, kind, *names, bots=0, teams=None):
        seating = Roster([*names, *(teams or ())], teams=teams or {})
        seating.add_bots(bots)
        self.begin(Evening(self.party, games.GAMES).play((spec_named(kind, games.GAMES), seating)))

    def open_lobby(self):
        self.begin(Evening(self.party, games.GAMES).host())

    def begin(self, flow):
        self._steps = self.session.steps(flow)
        self.settle()

    def close(self):
        self.screens.close()
        if hasattr(self, "_steps"):
            self._steps.close()

    def step(self):
        self.is_over = next(self._steps, "over") == "over"

    def settle(self):
        self.stage.is_starved = False
        while not self.is_over and not self.stage.is_starved:
            self.step()

    def say(self, *lines):
        for line in lines:
            self.screen.typed.append(Entry(line, False, 0.0))
            self.settle()

    def wait(self, seconds):
        self.say(f"wait {seconds}")

    def hand(self, name):
        state = self.game.history.state
        cards = state.hands if self.game.kind == "chain" else state.decks
        return cards[self.game.players.index(name.title())]

    def logged(self, event, field=None):
        return [record[field] if field else record for record in self.events if record["event"] == event]

    @property
    def lines(self):
        return self.logged("said", "text")

    @property
    def last_line(self):
        return self.lines[-1]

    @property
    def view(self):
        return self.screen.views[-1]

    def has_said(self, text):
        return any(text in line for line in self.lines)

    def _save(self, kind, names, bots, deck):
        return Save.new(
            self.party.folder,
            Game(kind, spec_named(kind, games.GAMES).codec, names, [bot.title() for bot in bots], 0, deck, 1),
            {},
        )

    def _start(self, save, state):
        self.game = save.game
        self.game.history = type(self.game.history)(state, chain.apply if self.game.kind == "chain" else race.apply)
        self.begin(Evening(self.party, games.GAMES).play(save))


class TerminalTable(Table):
    """On the real clock."""

    def make_stage(self):
        return TerminalStage(self.screens, lambda: False)

    def settle(self): ...

    def skip(self, seconds):
        self.stage._began -= seconds


@dataclass
class TimedLine:
    start: float | None
    end: float
    cut: bool = False


class TalkingStage:
    """Lines take time to say, and speech takes time to recognise."""

    scripted = ended = False
    slaps = trouble = None

    def __init__(self):
        self.now, self.lines, self.coming = 0.0, [], []

    @property
    def busy_since(self):
        starts = [item.start for _, item in self.coming if isinstance(item, Heard) and item.start <= self.now]
        return min(starts, default=None)

    def step(self, until):
        self.now = round(self.now + 0.02, 6)
        due = [item for at, item in self.coming if at <= self.now]
        self.coming = [(at, item) for at, item in self.coming if at > self.now]
        return due

    def say(self, parts, at):
        start = max([self.now, at or 0, *(line.end for line in self.lines[-1:])])
        self.lines.append(TimedLine(start, start + sum(len(p) / 18 if isinstance(p, str) else 0.2 for p in parts)))
        return self.lines[-1]

    def hush(self):
        for line in (line for line in self.lines if line.end > self.now):
            line.start, line.end, line.cut = line.start if line.start <= self.now else None, self.now, True

    def voices(self):
        return ["Ada", "Bea"]

    def tune(self, values):
        self.values = values

    def cue(self, cue): ...
    def prepare(self, texts): ...
    def expect(self, expectation): ...


class TalkingTable(Table):
    def make_stage(self):
        return TalkingStage()

    def settle(self):
        calm_steps = 0  # it takes the host a step to react
        while not self.is_over and calm_steps < 2:
            self.step()
            calm_steps = 0 if self.stage.coming or not self.session.is_quiet else calm_steps + 1

    def start_saying(self, text, *, after=0.0, takes=0.8, sure=True):
        start = self.stage.now + after
        heard = Heard(start, start + 0.5, text, 0.99, (Candidate(text, 0.99),))
        if not sure:
            heard = Heard(start, start + 0.5, "brlm", 0.05, (Candidate(text, 0.45),))
        self.stage.coming.append((start + takes, heard))

    def say(self, *lines, **manner):
        for line in lines:
            self.start_saying(line, after=0.05, **manner)
            self.settle()

    def press(self, key, after=0.0):
        self.stage.coming.append((self.stage.now + after, Key(key, self.stage.now + after)))

    def wait(self, seconds):
        end = self.stage.now + seconds
        while not self.is_over and self.stage.now < end:
            self.step()

    def wait_for(self, event):
        seen, end = len(self.logged(event)), self.stage.now + 120
        while len(self.logged(event)) == seen:
            assert self.stage.now < end and not self.is_over, f"no {event} after {self.lines[-3:]}"
            self.step()


def a_right_word(table):
    """An everyday answer to the present turn."""
    turn, used = table.logged("turn")[-1], [*table.logged("played", "word"), *table.party.table.players]
    hand = turn["hands"][turn["player"] or next(iter(turn["hands"]))]
    found = (entry for card in hand for entry in playable(table.party.lexicon, card, turn["letter"], used, Random(0)))
    return next(found).word
