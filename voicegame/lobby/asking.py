"""The lobby's way of asking: a question stays open until it is answered, and all else can be done meanwhile."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.obeying import settled
from voicegame.host.party import Party
from voicegame.host.questions import NEEDED, OPEN, Answer, Policy, Question, ask
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.in_passing import with_wishes_in_passing
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.lobby_commands import ANY_TIME, TABLE_CHANGES, LobbyCommands
from voicegame.lobby.reading import Wish, WishReader
from voicegame.lobby.seating import Seating
from voicegame.lobby.series import Series
from voicegame.talk import commands
from voicegame.talk.menu import Menu, Reply
from voicegame.talk.requests import Command, Request
from voicegame.talk.text import expand

_GREETINGS = dict.fromkeys(
    expand("(hello|hi|hey|hiya) [there|everyone]|good evening|are you there|can you hear (me|us)"), "hi"
)
_ABOUT_A_NAME = (own.THATS_ALL, commands.YES, commands.NO, commands.I_SAID, commands.SPELL)
_PAUSING = Menu((commands.PAUSE,))
_LONGEST_TRY = 2  # words: anything longer that means nothing is the table's own talk


@dataclass(frozen=True, eq=False)
class LobbyQuestion:
    """What the lobby wants to know. `Asker` puts it as a `Question`, as often as it takes."""

    text: Callable[[], str]
    answers: Collection[Command]
    shown: tuple[str, ...]
    example: str
    help: str
    choices: Mapping[str, Reply] = field(default_factory=dict)
    taken_for: Mapping[Command, Request] = field(default_factory=dict)  # what a reply comes to at this question
    changes_table: bool = True
    asks_for_names: bool = False
    lapses: bool = False  # after one silence


def ways(template: str, command: Command) -> dict[str, Reply]:
    """For a question's `choices`: wordings that give that command at this question alone."""
    return dict.fromkeys(expand(template), Request(command))


class Asker:
    def __init__(self, party: Party, series: Series, seating: Seating) -> None:
        self._party, self._session, self._series, self._seating = party, party.session, series, seating
        self._reader = WishReader(party, series.ways)
        self._commands = LobbyCommands(party, series, seating)
        self._has_heard_speech = self._was_for_the_host = False
        self._prompted = ""
        self._last_heard: Heard | None = None

    async def ask(self, question: LobbyQuestion) -> Request | None:
        """The answer; JOIN if names must be taken first. None only if the question `lapses`."""
        session, since = self._session, self._session.now
        silences = misses = 0
        opening, menu = self._prompt(question), self._menu(question)
        while True:
            seconds = NEEDED.seconds if silences < 2 else OPEN.seconds
            policy = Policy(seconds, ends_at=lambda heard: heard.typed or not question.lapses)
            takes = partial(self._is_news_after_a_wait, menu=menu, question=question)
            put = Question(question.text(), menu, policy, question.help, opening=opening, takes=takes, since=since)
            given, opening = await ask(self._party, put), []
            if given is None:
                if question.lapses:
                    return None
                silences += 1
                opening = self._nudge(question, silences)
            elif requests := self._read(given, menu, question):
                silences = misses = 0
                session.hush()
                if answer := await self._act(requests, question, given.heard):
                    return answer
                if question.changes_table and not question.asks_for_names and not self._seating.table.people:
                    return Request(commands.JOIN)
                opening, menu = self._prompt(question), self._menu(question)
            elif given.reply is not None:
                opening = self._prompt(question, lines.HELLO)
            elif given.heard.typed or self._is_a_try(given.heard, question):
                misses += 1
                opening = self._not_understood(question, misses, given.heard)

    def carry_over(self) -> None:
        """Leave what was last said for the next question too, as if it had been said in answer to that."""
        if self._last_heard:
            self._session.put_back([replace(self._last_heard, start=self._session.now)])

    def _menu(self, question: LobbyQuestion) -> Menu:
        about_a_name = _ABOUT_A_NAME if self._seating.latest or question.asks_for_names else ()
        changes = (*about_a_name, *TABLE_CHANGES) if question.changes_table else ()
        possible = sorted({*ANY_TIME, *changes, *question.answers, *question.taken_for}, key=own.ALL.index)
        possible += [command for spec in self._series.specs for command in spec.commands if command.setting]
        menu = Menu(tuple(possible), self._party.table.names, {**_GREETINGS, **question.choices}, question.shown)
        menu = replace(menu, lexicon=self._party.lexicon, offers_topics=not question.asks_for_names)
        return self._reader.ear.listening_for_names(menu) if question.asks_for_names else menu

    def _read(self, given: Answer, menu: Menu, question: LobbyQuestion) -> list[Wish]:
        if given.heard.after_talk and self._was_for_the_host:  # what came before it was no remark after all
            heard = replace(given.heard, after_talk=False)
            given = Answer(heard, self._session.reply_to(heard, menu) or given.reply)
        self._last_heard = heard = given.heard
        self._has_heard_speech |= not heard.typed
        if isinstance(given.reply, str):
            return []
        seating, names_are_due = self._seating, self._are_names_due(question)
        requests = self._reader.requests(
            given, menu, seating.table, names_are_due=names_are_due, ruled_out=seating.misheard
        )

        def is_possible(request: Wish) -> bool:
            if isinstance(request, Request):
                return request.command in menu.commands
            if not (request or request.adds):  # a name in the table's talk is asked about only while names are given
                is_short = heard.typed or len(heard.text.split()) <= _LONGEST_TRY
                return question.asks_for_names and is_short and not request.is_in_doubt
            return question.changes_table or commands.JOIN in question.answers

        requests = [request for request in requests if is_possible(request)]
        self._was_for_the_host = bool(requests)
        return with_wishes_in_passing(requests, heard, seating.table, self._party.lexicon)

    def _is_news_after_a_wait(self, heard: Heard, menu: Menu, question: LobbyQuestion) -> bool:
        """In "hang on, Dave's playing too", the first words are no pause."""
        reply = self._session.reply_to(heard, _PAUSING)
        if not (isinstance(reply, Request) and reply.command is commands.PAUSE and reply.is_guess):
            return False
        table, are_due = self._seating.table, self._are_names_due(question)
        return any(self._reader.requests(Answer(heard), menu, table, names_are_due=are_due, ruled_out=()))

    def _are_names_due(self, question: LobbyQuestion) -> bool:
        return question.asks_for_names or self._seating.latest is not None

    async def _act(self, wishes: Sequence[Wish], question: LobbyQuestion, heard: Heard) -> Request | None:
        """Carry them out, but for the question's answer, which is returned."""
        answer = None
        for wish in wishes:
            if isinstance(wish, Introduction):
                if not question.changes_table:
                    return Request(commands.JOIN if wish.adds or wish.leaving else own.NEW_PLAYERS, text=heard.text)
                await self._commands.teaming.take(wish, typed=heard.typed, names_are_due=self._are_names_due(question))
                continue
            is_about_a_name = self._is_about_a_name(wish, question)
            said = wish if is_about_a_name else question.taken_for.get(wish.command, wish)
            if said.command in question.answers and not question.changes_table:
                self._session.log("command", name=said.name)
                return said
            if (request := await self._settled(said, heard, said is not wish)) is None:
                continue
            is_answer = request.command in question.answers and not is_about_a_name
            if request.command is commands.JOIN or (
                is_answer and not (said.command is commands.QUIT and said.is_guess)
            ):
                answer = request
            else:
                await self._commands.run(request)
        return answer

    def _is_about_a_name(self, request: Request, question: LobbyQuestion) -> bool:
        """Whether it belongs to the seating, although the question has a use for it too."""
        if request.command is commands.UNDO:
            return self._seating.can_undo
        if request.command is own.THATS_ALL and question.asks_for_names:
            return False
        return request.command in _ABOUT_A_NAME and self._seating.latest is not None

    async def _settled(self, request: Request, heard: Heard, is_inferred: bool) -> Request | None:
        """A game is not begun on what may have been talk. Whoever types was talking to the host."""
        text = next((f"{spec.title}?" for spec in self._series.ways if spec.name == request.name), "")
        if heard.typed and request.command in own.STARTS and not is_inferred:
            request = replace(request, is_guess=False)
        me = self._seating.latest if request.command in commands.NEEDS else None
        return await settled(self._party, request, me, Question(text))

    def _prompt(self, question: LobbyQuestion, before: str = "") -> list[str]:
        session, text = self._session, question.text()
        if session.last_said == lines.NAME_AGAIN != self._prompted and not before:
            self._prompted = session.last_said
            return []
        line = common.joined(before, text)
        self._prompted = line if line != session.last_said else common.joined(lines.AGAIN, text)
        return [self._prompted]

    def _nudge(self, question: LobbyQuestion, silences: int) -> list[str]:
        if silences == 1:
            return [question.example if question.asks_for_names else "", lines.NO_HURRY, question.text()]
        return [lines.CANNOT_HEAR if self._session.has_microphone and not self._has_heard_speech else lines.WAITING]

    def _is_a_try(self, heard: Heard, question: LobbyQuestion) -> bool:
        is_short = len(heard.text.split()) <= _LONGEST_TRY and not heard.amid_talk
        return question.asks_for_names and is_short and self._session.is_quiet

    def _not_understood(self, question: LobbyQuestion, misses: int, heard: Heard) -> list[str]:
        if heard.typed:
            return [self._party.variety.not_understood(question.example), question.text()]
        return list(lines.NAME_NOT_CAUGHT[misses - 1 : misses])  # after those it is more likely talk than a try
