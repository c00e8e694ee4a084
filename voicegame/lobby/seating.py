"""Taking names by voice."""

import re
from collections.abc import Mapping

from voicegame.errors import Problem
from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust
from voicegame.host.listening import next_reply
from voicegame.host.party import Party
from voicegame.host.questions import PATIENCE_SECONDS, offer_to_quit, pause
from voicegame.host.spelling import take_spelling
from voicegame.host.table import MOST_PLAYERS, Table, checked_name, sound_alike, sound_of
from voicegame.host.waiting import Interrupted
from voicegame.lobby import wording as lines
from voicegame.talk.dictation import read_spelling
from voicegame.talk.intent_sets import SETTING_INTENTS, TABLE_SETTINGS
from voicegame.talk.intents import Command, plain, understand, without_fillers
from voicegame.talk.menu import Menu, Reply
from voicegame.talk.phrases import Intent
from voicegame.talk.sureness import WORTH_READING_BACK, choose, is_clear
from voicegame.talk.topics import EXAMPLES
from voicegame.voice.cues import Cue

_NICKNAMES = ("Maverick", "Hotshot", "Zigzag", "Rascal", "Jumbo", "Sparky", "Bingo", "Lucky", "Champ", "Dynamo")
_INTRODUCTION = re.compile(
    r"^(?:(?:hi|hello)\W+)?(?:my name is|my name's|i'm|i am|this is|call me|me)\W+", re.IGNORECASE
)
_ENDINGS = frozenset({Intent.THATS_ALL, Intent.NOBODY})
_INTENTS = SETTING_INTENTS | {
    *_ENDINGS,
    *(Intent.ADD_BOT, Intent.NO, Intent.UNDO, Intent.I_SAID, Intent.SPELL, Intent.RULES),
    *(Intent.YES, Intent.HELP, Intent.REPEAT, Intent.PAUSE, Intent.QUIT, Intent.NEW_PLAYERS, Intent.LEAVE, Intent.JOIN),
}
_NOTES = {Intent.HELP: lines.NAMES_HELP, Intent.THATS_ALL: lines.NEED_A_PLAYER, Intent.RULES: lines.RULES_LATER}
_TOPIC = f"Each player says their first name. {'. '.join(EXAMPLES)}."
_SHOWN = ("that's everyone", "add a computer", "undo", "spell it", "help")


class SeatingFlow:
    def __init__(self, party: Party, table: Table, games: Mapping[str, Reply]) -> None:
        """`games` are the ways to ask for a game, which also say that the table is complete."""
        self._party, self._session, self._table = party, party.session, table
        self._menu = Menu(_INTENTS, choices=games, shown=_SHOWN)
        listed = (entry for entry in party.lexicon.entries("names") if not entry.is_derived)
        # Who sits at a table has little to do with which names people think of first.
        self._names = {entry.word: entry.weight**0.5 / 5 for entry in listed} | dict.fromkeys(party.players.names, 30.0)
        self._expectation = Expectation({**self._names, **self._menu.expectation.phrases}, _TOPIC)
        self._scratched: set[str] = set()
        self._corrections = 0
        self._doubted = ""
        self._latest: str | None = None

    async def run(self, first: str = "") -> Command | None:
        """Seat people until the table is complete, with two players or more. Returns the command that said so."""
        session, table, ending = self._session, self._table, None
        if first:
            self._seat(self._names_in(first, typed=True), typed=True)
        else:
            session.say(lines.NEXT_NAME if table.players else lines.FIRST_NAME)
        silences = 0
        while len(table.players) < MOST_PLAYERS:
            session.show(table.view(lines.NEXT_NAME if table.players else lines.FIRST_NAME, _SHOWN))
            try:
                item = await next_reply(session, self._expectation, PATIENCE_SECONDS if silences < 2 else 3600)
                if isinstance(item, Heard):
                    silences = 0
                    if ending := await self._hear(item):
                        break
            except Interrupted:
                self._ask_for_next()
                continue
            if item is None:
                silences += 1
                if silences >= 2 and table.people:
                    break
                self._ask_for_next(lines.NAMES_HELP if silences >= 2 else "")
        else:
            session.say(lines.TABLE_FULL)
        if len(table.players) == 1:
            session.say(lines.bots_join(table.add_bots(1)))
        return ending

    def _ask_for_next(self, before: str = "") -> None:
        seated = len(self._table.players)
        correcting = self._party.variety.once(lines.HOW_TO_CORRECT) if seated else ""
        finishing = lines.HOW_TO_FINISH if seated == 2 or (seated == 1 and not correcting) else ""
        self._session.say(before, correcting, lines.NEXT_NAME if seated else lines.FIRST_NAME, finishing)

    async def _hear(self, heard: Heard) -> Command | None:
        """Act on an utterance, and return it as a command if it says that the table is complete."""
        text = heard.text if heard.typed else self._likeliest(heard)
        command = self._menu.read(text) or understand(text, _INTENTS, self._table.players)
        command = understand(text, _ENDINGS) or command
        if not isinstance(command, Command):
            names = self._names_in(text, heard.typed)
            self._seat(names, heard.typed)
            if (
                not (names or heard.typed or heard.amid_talk)
                and len(heard.text.split()) <= 2
                and self._session.is_quiet
            ):
                self._session.say(lines.NAME_NOT_CAUGHT)
            return None
        self._session.hush()
        if command.intent in (*_ENDINGS, Intent.GAME) and self._table.people:
            return command
        await self._obey(command)
        return None

    def _likeliest(self, heard: Heard) -> str:
        """A command must be sure. A name need not be: it is read back, and a wrong one is not offered twice."""
        chosen = choose(heard, self._expectation)
        if chosen is not None and chosen not in self._scratched:
            return chosen
        guesses = {each.phrase: each.confidence for each in heard.candidates if each.phrase in self._names}
        is_command = understand(heard.text, _INTENTS) is not None
        if is_clear(heard) if is_command else not self._party.lexicon.is_table_talk(heard.text):
            guesses.setdefault(heard.text.strip(" .!?"), heard.confidence)
        rest = 1 - sum(guesses.pop(name, 0.0) for name in (*self._scratched, *EXAMPLES))
        best = max(guesses, key=lambda name: guesses[name], default="")
        return best if best and guesses[best] >= WORTH_READING_BACK * rest and not heard.amid_talk else ""

    async def _obey(self, command: Command) -> None:
        session, table = self._session, self._table
        match command.intent:
            case Intent.NO | Intent.UNDO if self._latest or (table.players and command.intent is Intent.UNDO):
                table.remove(dropped := table.players[-1])
                self._scratched.add(dropped)
                self._latest = None
                self._corrections += 1
                if self._corrections >= 3:
                    self._add(nickname := self._nickname(), lines.hard_to_hear(nickname))
                else:
                    session.say(lines.name_again(dropped))
            case Intent.I_SAID | Intent.SPELL:
                text = await take_spelling(session) if command.intent is Intent.SPELL else command.text
                spelled = read_spelling(text) if len(plain(text).split()) > 1 else None
                if text and self._latest in table.players:
                    table.remove(self._latest)
                self._seat(self._names_in(spelled or text, typed=True), typed=True)
            case Intent.LEAVE if command.player:
                table.remove(command.player)
                self._latest = None
                self._ask_for_next(common.left(command.player))
            case Intent.JOIN if command.text:
                self._seat(self._names_in(command.text, typed=True), typed=True)
            case Intent.ADD_BOT:
                self._latest = None
                self._ask_for_next(lines.bots_join(table.add_bots(command.how_many)))
            case Intent.NEW_PLAYERS:
                table.players, table.bots = [], []
                self._ask_for_next()
            case Intent.QUIT:
                await offer_to_quit(session)
                self._ask_for_next()
            case _:
                if command.intent is Intent.PAUSE:
                    await pause(session)
                elif command.intent in (SETTING_INTENTS if table.people else TABLE_SETTINGS):
                    await adjust(self._party, command, table.people, self._latest)
                self._ask_for_next(_NOTES.get(command.intent, ""))

    def _names_in(self, text: str, typed: bool) -> list[str]:
        lexicon = self._party.lexicon
        *_, words = [*without_fillers(text.split())] or [[]]
        parts = re.split(r",|\band\b|&|\.\s", _INTRODUCTION.sub("", " ".join(words).replace("’", "'")))
        names = [name for part in parts if (name := part.strip(' .!?"'))]
        if understand(text, list(Intent)):
            return []
        if any(len(name.split()) > (3 if typed else 2) or lexicon.is_blocked(name) for name in names):
            return []
        # Among sentences and several words, only what is known for a name is one; the rest is talk.
        known = [lexicon.judge(name.split()[0], cards=["names"]).ok for name in names]
        if not any(known) and any(lexicon.is_table_talk(word) for name in names for word in name.split() if word[1:]):
            return []
        is_lone_word = len(names) == 1 and " " not in names[0] and not lexicon.is_table_talk(names[0])
        if is_lone_word and not typed and not known[0] and plain(names[0]) != self._doubted:
            self._doubted = plain(names[0])
            is_lone_word = not lexicon.is_word(names[0])  # an ordinary word is a name only if it is said again
        return [
            name.title() if name.islower() or name.isupper() else name
            for name in names
            if typed or is_lone_word or all(known)
        ]

    def _seat(self, names: list[str], typed: bool) -> None:
        if not names and typed:
            self._ask_for_next(lines.NAMES_HELP)
        greetings = []
        for name in names[: MOST_PLAYERS - len(self._table.players)]:
            try:
                name, greeting = self._fit_to_play(checked_name(name))
            except Problem as problem:
                self._session.say(str(problem))
                continue
            self._table.players.append(name)
            greetings.append(greeting)
        if greetings:
            self._session.hush()
            self._add(self._table.players.pop(), " ".join(greetings))

    def _add(self, name: str, greeting: str) -> None:
        # Corrections count against one seat, so a name that follows an unchallenged one starts afresh.
        self._corrections = 0 if self._latest is not None or name in _NICKNAMES else self._corrections
        self._scratched = self._scratched if self._corrections else set()
        self._table.players.append(name)
        self._latest = name
        self._session.say(Cue.ACCEPT, greeting)
        if len(self._table.players) < MOST_PLAYERS:
            self._ask_for_next()

    def _fit_to_play(self, name: str) -> tuple[str, str]:
        """The name to play under, and the greeting."""
        if other := next((other for other in self._table.players if sound_alike(name, other)), None):
            return (nickname := self._nickname()), lines.too_like(name, other, nickname)
        returning = next((known for known in self._party.players.names if sound_of(known) == sound_of(name)), None)
        return returning or name, lines.greeted(returning or name, returning is not None)

    def _nickname(self) -> str:
        return next(name for name in _NICKNAMES if name not in self._table.players)
