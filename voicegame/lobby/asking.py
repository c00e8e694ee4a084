"""The lobby's way of asking: a question stays open until it is answered, and all else can be done meanwhile."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicegame.hearing.heard import Heard
from voicegame.host import guesses
from voicegame.host import wording as common
from voicegame.host.listening import Response, response
from voicegame.host.party import Party
from voicegame.host.questions import PATIENCE_SECONDS, is_meant
from voicegame.host.waiting import Interrupted
from voicegame.lobby import wording as lines
from voicegame.lobby.errands import ERRANDS, TABLE_CHANGES, Errands
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.reading import Reader, Request
from voicegame.lobby.seating import Seating
from voicegame.lobby.series import Series
from voicegame.talk.intents import Command, expand
from voicegame.talk.menu import Menu, Reply
from voicegame.talk.phrases import Intent

_FOR_EVER = 86_400
_GREETINGS = dict.fromkeys(
    expand("(hello|hi|hey|hiya) [there|everyone]|good evening|are you there|can you hear (me|us)"), "hi"
)
_ABOUT_A_NAME = frozenset({Intent.YES, Intent.NO, Intent.I_SAID, Intent.SPELL, Intent.THATS_ALL})
_LONGEST_TRY = 2  # words: anything longer that means nothing is the table's own talk


@dataclass(frozen=True, eq=False)
class Question:
    text: Callable[[], str]
    answers: Collection[Intent]
    shown: tuple[str, ...]
    example: str
    help: str
    choices: Mapping[str, Reply] = field(default_factory=dict)
    taken_for: Mapping[Intent, Command] = field(default_factory=dict)  # what a reply comes to at this question
    about: Sequence[str] = ()  # the players that it is about, if they are not seated yet
    changes_table: bool = True
    asks_for_names: bool = False
    lapses: bool = False  # after one silence


def ways(template: str, intent: Intent) -> dict[str, Reply]:
    """For a question's `choices`: wordings that give that command at this question alone."""
    return dict.fromkeys(expand(template), Command(intent))


class Asker:
    def __init__(self, party: Party, series: Series, seating: Seating) -> None:
        self._party, self._session, self._series, self._seating = party, party.session, series, seating
        self._reader = Reader(party, series.specs)
        self._errands = Errands(party, series, seating)
        self._has_heard_speech = self._was_for_the_host = False
        self._prompted = ""
        self._last_heard: Heard | None = None

    async def ask(self, question: Question) -> Command | None:
        """The answer; JOIN if names must be taken first. None only if the question `lapses`."""
        session, asked_at = self._session, self._session.now
        silences = misses = 0

        def is_worth_reading(heard: Heard) -> bool:
            return heard.typed or (heard.start >= asked_at and not question.lapses)

        self._prompt(question)
        menu = self._menu(question)
        while True:
            seconds = PATIENCE_SECONDS if silences < 2 else _FOR_EVER
            try:
                with session.asking(question.text(), question.shown):
                    given = await response(session, menu, asked_at, seconds, is_worth_reading)
                if given is None:
                    if question.lapses:
                        return None
                    silences += 1
                    self._nudge(question, silences)
                elif requests := self._read(given, menu, question):
                    silences = misses = 0
                    session.hush()
                    if answer := await self._act(requests, question, given.heard):
                        return answer
                    if question.changes_table and not question.asks_for_names and not self._seating.table.people:
                        return Command(Intent.JOIN)
                    self._prompt(question)
                    menu = self._menu(question)
                elif given.reply is not None:
                    session.hush()
                    self._prompt(question, lines.HELLO)
                elif given.heard.typed or self._is_a_try(given.heard, question):
                    misses += 1
                    self._say_not_understood(question, misses, given.heard)
            except Interrupted:
                self._prompt(question)

    def carry_over(self) -> None:
        """Leave what was last said for the next question too, as if it had been said in answer to that."""
        if self._last_heard:
            self._session.put_back([replace(self._last_heard, start=self._session.now)])

    def _menu(self, question: Question) -> Menu:
        seating, players = self._seating, question.about or tuple(self._seating.table.players)
        intents = {*ERRANDS, *question.answers, *question.taken_for}
        if question.changes_table:
            intents |= TABLE_CHANGES | (_ABOUT_A_NAME if seating.latest or question.asks_for_names else set())
        menu = Menu(intents, players, {**_GREETINGS, **question.choices}, question.shown)
        return self._reader.ear.listening_for_names(menu) if question.asks_for_names else menu

    def _read(self, given: Response, menu: Menu, question: Question) -> list[Request]:
        if given.heard.after_talk and self._was_for_the_host:  # what came before it was no remark after all
            heard = replace(given.heard, after_talk=False)
            given = Response(heard, self._session.reply_to(heard, menu) or given.reply)
        self._last_heard = heard = given.heard
        self._has_heard_speech |= not heard.typed
        if isinstance(given.reply, str):
            return []
        seating, names_are_due = self._seating, self._are_names_due(question)
        requests = self._reader.requests(
            given, menu, seating.table, names_are_due=names_are_due, ruled_out=seating.misheard
        )

        def is_possible(request: Request) -> bool:
            if isinstance(request, Command):
                return request.intent in menu.intents
            if not (
                request or request.adds
            ):  # a name in the table's talk is asked about only while names are being given
                is_short = heard.typed or len(heard.text.split()) <= _LONGEST_TRY
                return question.asks_for_names and is_short and not request.is_amid_talk
            return question.changes_table or Intent.JOIN in question.answers

        requests = [request for request in requests if is_possible(request)]
        self._was_for_the_host = bool(requests)
        return requests

    def _are_names_due(self, question: Question) -> bool:
        return question.asks_for_names or self._seating.latest is not None

    async def _act(self, requests: Sequence[Request], question: Question, heard: Heard) -> Command | None:
        """Carry them out, but for the question's answer, which is returned."""
        answer = None
        for request in requests:
            if isinstance(request, Introduction):
                if not question.changes_table:
                    return Command(
                        Intent.JOIN if request.adds or request.leaving else Intent.NEW_PLAYERS, text=heard.text
                    )
                await self._seating.take(request, typed=heard.typed, names_are_due=self._are_names_due(question))
                continue
            is_about_a_name = self._is_about_a_name(request, question)
            if not is_about_a_name:
                request = question.taken_for.get(request.intent, request)
            if not await is_meant(self._session, request, self._confirming(request, heard, is_about_a_name)):
                continue
            is_answer = request.intent in question.answers and not is_about_a_name
            if request.intent is Intent.JOIN or (
                is_answer and not (request.intent is Intent.QUIT and request.is_guess)
            ):
                answer = request
            elif request.intent is Intent.HELP:
                self._session.say(question.help)
            else:
                await self._errands.run(request, question.about)
        return answer

    def _is_about_a_name(self, command: Command, question: Question) -> bool:
        """Whether it belongs to the seating, although the question has a use for it too."""
        if command.intent is Intent.UNDO:
            return self._seating.can_undo
        if command.intent is Intent.THATS_ALL and question.asks_for_names:
            return False
        return command.intent in _ABOUT_A_NAME and self._seating.latest is not None

    def _confirming(self, command: Command, heard: Heard, is_about_a_name: bool) -> str:
        """The question to ask if the command is a guess. A game is not begun on what may have been talk."""
        if is_about_a_name and command.intent is Intent.YES and self._seating.has_asked:
            return lines.TAKE_NICKNAME
        if heard.typed and command.said:
            return guesses.question(command)
        titles = {spec.name: f"{spec.title}?" for spec in self._series.specs}
        return titles.get(command.name) or lines.SHALL_WE.get(command.intent, "")

    def _prompt(self, question: Question, before: str = "") -> None:
        session, text = self._session, question.text()
        if self._seating.has_asked and session.last_said != self._prompted and not before:
            self._prompted = session.last_said
            return
        line = common.joined(before, text)
        self._prompted = line if line != session.last_said else common.joined(lines.AGAIN, text)
        session.say(self._prompted)

    def _nudge(self, question: Question, silences: int) -> None:
        if silences == 1:
            self._session.say(question.example if question.asks_for_names else "", lines.NO_HURRY, question.text())
        elif silences == 2:
            is_deaf = self._session.has_microphone and not self._has_heard_speech
            self._session.say(lines.CANNOT_HEAR if is_deaf else lines.WAITING)

    def _is_a_try(self, heard: Heard, question: Question) -> bool:
        is_short = len(heard.text.split()) <= _LONGEST_TRY and not heard.amid_talk
        return question.asks_for_names and is_short and self._session.is_quiet

    def _say_not_understood(self, question: Question, misses: int, heard: Heard) -> None:
        if heard.typed:
            self._session.say(self._party.variety.not_understood(question.example), question.text())
        elif misses <= len(lines.NAME_NOT_CAUGHT):  # after that it is more likely talk than a try
            self._session.say(lines.NAME_NOT_CAUGHT[misses - 1])
