"""The one way to ask the table something: in the lobby, a turn, a pause, a spelling or an enrolment."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.voices.model import are_two_people
from voicegame.hearing.voices.voice import Voice
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust, proposal
from voicegame.host.party import Party
from voicegame.host.waiting import Goodbye, Interrupted
from voicegame.talk import commands, sureness
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.requests import Command, Request
from voicegame.talk.text import expand
from voicegame.voice.cues import Cue

YES_OR_NO = Menu(commands.REPLIES, shown=("yes", "no"))
_ONESELF = "oneself"
_LONGEST_TRY = 2  # words: anything longer that is no reply is the table's own talk


@dataclass(frozen=True)
class Policy:
    """What a question does about silence, and about talk that is no reply."""

    seconds: float  # of silence, once the host has finished
    times: int = 1  # that it is put before it lapses
    ends_at: Callable[[Heard], bool] = lambda heard: False  # other talk that ends it; the rest passes
    reminds: bool = False  # a spoken word that is no reply gets the help, as a typed one always does
    is_put_again: bool = True  # after a pause, help or a fault; if not, `ask` raises Interrupted
    asks_again: bool = True  # for a reply that is only possible


# A table that needs no answer gives none, and a television would sooner or later say yes.
OFFER = Policy(8, ends_at=lambda heard: True)
NEEDED = Policy(7, times=2, reminds=True)
OPEN = Policy(math.inf)


@dataclass(frozen=True)
class Question:
    text: str
    menu: Menu = YES_OR_NO  # its `shown` replies are the page's buttons
    policy: Policy = NEEDED
    help: str = ""
    if_unanswered: str = ""
    opening: Sequence[str | Cue] | None = None  # said in place of `text` the first time
    cue: Cue | None = None  # comes before `text`
    logged: Mapping[str, object] = field(default_factory=dict)  # an `asked` event's fields, for each time it is put
    is_pause: bool = False
    # For an asker that reads some utterances itself, such as words or letters. They go before the menu.
    takes: Callable[[Heard], bool] = lambda heard: False
    expectation: Expectation | None = None
    unless: Callable[[], object] = lambda: False  # something other than speech has settled it
    since: float | None = None  # speech begun before this is no reply; by default, before the question
    passed_over: list[Heard] = field(default_factory=list)  # filled with the talk that passed


@dataclass(frozen=True)
class Answer:
    heard: Heard
    reply: Reply | None = None  # None for what the asker `takes`, and for other talk that ends the question


async def ask(party: Party, question: Question) -> Answer | None:
    """The answer, or None if the question lapsed. Pause, help, repeat, quit and the voice's settings work meanwhile."""
    session, policy, own = party.session, question.policy, question.menu
    anywhere = (*commands.AT_ANY_QUESTION, *([commands.END_GAME] if session.end_game else []))
    menu = replace(own, players=own.players or party.table.names).with_commands((*anywhere, *commands.REPLIES))
    question = replace(question, since=session.now if question.since is None else question.since)
    asking = (question.cue or "", question.text)
    parts, unanswered = asking if question.opening is None else question.opening, 0
    while unanswered < policy.times:
        if any(parts):
            line = session.say(*parts)
            if question.logged and parts is asking:
                session.log_at_start(line, "asked", **question.logged)
        parts = asking
        try:
            with (session.pausing if question.is_pause else session.asking)(question.text, own.shown):
                answer = await _next_answer(party, question, menu)
        except Interrupted:
            if policy.is_put_again:
                continue
            raise
        if answer is None and question.unless():
            return None
        if answer is None:
            unanswered += 1
        elif (
            not isinstance(request := answer.reply, Request)
            or request.command not in menu.commands
            or request.command in own.commands
        ):
            return answer
        else:
            parts = await _step_aside(party, question, request) or asking
            if not policy.is_put_again:
                raise Interrupted
    if question.if_unanswered:
        session.say(question.if_unanswered)
    return None


async def _next_answer(party: Party, question: Question, menu: Menu) -> Answer | None:
    """The first reply, or None after the policy's silence. A reply that is only possible counts if it comes twice."""
    session, policy = party.session, question.policy
    deadline: float | None = None
    doubted: Reply | None = None
    doubted_voice = Voice()

    def is_due() -> bool:
        if deadline is None:
            return session.is_quiet or bool(question.unless())
        return bool(question.unless()) or (session.has_heard_up_to(deadline) and not session.screens.has_draft())

    while True:
        wake = None if session.has_reached(deadline) else deadline
        heard = await session.listen(question.expectation or menu.expectation, wake, is_due)
        if heard is None and is_due():
            if deadline is not None or question.unless():
                return None
            deadline = session.now + policy.seconds
        if not isinstance(heard, Heard):
            continue
        is_since = heard.typed or heard.start >= (question.since or 0.0)
        if question.takes(heard):
            return Answer(heard)
        if is_since and (reply := _reply(party, question, menu, heard)):
            session.hush()
            return Answer(heard, reply)
        may_ask_again = is_since and policy.asks_again and not question.is_pause
        possible = menu.likeliest(heard, sureness.WORTH_ASKING_AGAIN) if may_ask_again else None
        if possible is not None and possible == doubted and not are_two_people(doubted_voice, heard.voice):
            return Answer(heard, possible)
        if possible is not None:
            if doubted is None and session.is_quiet:
                session.say(common.SAY_AGAIN)
                deadline = None
            doubted, doubted_voice = possible, heard.voice
        elif is_since and heard.text and policy.ends_at(heard):
            return Answer(heard)
        else:
            question.passed_over.append(heard)
            is_a_try = is_since and sureness.is_clear(heard) and len(heard.text.split()) <= _LONGEST_TRY
            if heard.typed or (policy.reminds and is_a_try and session.last_said != _help(question)):
                session.say(common.NOT_FOLLOWED if session.last_said == _help(question) else "", _help(question))
                if heard.typed and policy.reminds:
                    return None


def _reply(party: Party, question: Question, menu: Menu, heard: Heard) -> Reply | None:
    """What was not asked for must be said plainly: talk is full of "yeah", and of what sounds like "too loud"."""
    reply = party.session.reply_to(heard, menu)
    if not isinstance(reply, Request) or reply.command in question.menu.commands or reply.command not in menu.commands:
        return reply
    if reply.command in commands.REPLIES:
        return reply if question.policy.reminds and not reply.is_guess else None
    return None if heard.voice.is_stranger or (reply.is_guess and reply.command.setting and not heard.typed) else reply


async def _step_aside(party: Party, question: Question, request: Request) -> Sequence[str | Cue]:
    """Carry out what works at every question. Gives what to say next, if that is not the question."""
    session = party.session
    session.log("command", name=request.name)
    match request.command:
        case commands.HELP | commands.YES | commands.NO:
            session.say(_help(question))
        case commands.PAUSE if not question.is_pause:
            await pause(party)
        case commands.QUIT:
            await offer_to_quit(party)
        case commands.END_GAME:
            await offer_to_end(party)
        case command if command.setting:
            if not (request.is_guess and (text := proposal(party, request))) or await confirm(party, text, request):
                adjust(party, request)
    return ("",) if question.is_pause and session.last_said == _help(question) else ()


def _help(question: Question) -> str:
    usual = common.YES_OR_NO if question.menu.shown == YES_OR_NO.shown else common.say_one_of(question.menu.shown)
    return question.help or usual


async def ask_yes_or_no(party: Party, text: str, about: Request | None = None) -> bool:
    """For a question that play needs an answer to. A yes that names a player whom it is not `about` is no yes."""
    answer = await ask(party, Question(text, replace(YES_OR_NO, about=about), if_unanswered=common.TAKEN_AS_NO))
    return answer is not None and means(answer.reply, commands.YES)


async def offer(party: Party, question: Question) -> Answer | None:
    """Ask by the policy of an offer. Other talk is left for whoever listens next."""
    answer = await ask(party, replace(question, policy=OFFER))
    if answer is not None and answer.reply is None:
        party.session.put_back([answer.heard])
        return None
    return answer


async def confirm(party: Party, text: str, about: Request | None = None, *, plainly: bool = False) -> bool:
    """Whether the table says yes at once. Asking again for what it is `about` is as good; `plainly`, "okay" is not."""
    menu = replace(YES_OR_NO.with_commands([about.command] if about else []), about=about)
    for line in (text, common.NEED_A_PLAIN_YES):
        answer = await offer(party, Question(text, menu, opening=[line]))
        if answer is None or not isinstance(reply := answer.reply, Request):
            break
        if reply.command not in commands.REPLIES:
            party.session.put_back([answer.heard])
            break
        party.session.log("command", name=reply.name)
        is_plain = reply.text or (answer.heard.typed and not reply.is_guess)
        if reply.command is commands.NO or is_plain or not plainly:
            return reply.command is commands.YES
    return False


async def offer_to_quit(party: Party) -> None:
    """Ask whether to quit, and raise Goodbye if so."""
    if await confirm(party, party.session.quit_question, Request(commands.QUIT), plainly=True):
        raise Goodbye


async def offer_to_end(party: Party) -> None:
    """Ask whether to end the game in progress. If so, end it and raise Interrupted: nothing is left to ask."""
    if party.session.end_game and await confirm(party, party.session.end_question, Request(commands.END_GAME)):
        party.session.end_game()
        raise Interrupted


async def pause(party: Party, line: str = common.PAUSED, *, yes_resumes: bool = False) -> None:
    """Stop everything until "resume", and let all other talk pass."""
    session = party.session
    resuming: tuple[Command, ...] = (commands.RESUME, commands.YES) if yes_resumes else (commands.RESUME,)
    menu = Menu(resuming, shown=("resume", "end the game", "quit") if session.end_game else ("resume", "quit"))
    reminder = common.joined(common.STILL_PAUSED, common.say_one_of(menu.shown))
    question = Question(line, menu, OPEN, reminder, opening=[Cue.PAUSE, line], is_pause=True)
    while (answer := await ask(party, question)) and isinstance(request := answer.reply, Request):
        session.log("command", name=request.name)
        # A break is full of talk, and the timer must not start on a guess at it.
        if answer.heard.typed or not request.is_guess or await confirm(party, common.READY_TO_GO_ON, request):
            break
        question = replace(question, opening=[reminder])
    session.say(Cue.RESUME)


async def which_player(
    party: Party, question: Question, names: Sequence[str], word: str = "", me: str | None = None
) -> Reply | None:
    """The name that the table gives, or a request of the question's menu. The reply may repeat `word`.

    "Me" goes by the voice, or else stands for `me`.
    """
    own = question.menu
    seats = {name: seat for name in (*names, *party.table.members) if (seat := party.table.seat_of(name)) in names}
    ways = {way.strip(): seats[name] for name in seats for way in (name, f"{name} {word}", f"{word} {name}")}
    ways = dict.fromkeys(expand("[yes] [that was|it was] me|I did"), _ONESELF) | ways
    menu = replace(own, players=tuple(seats), choices=ways, shown=(*own.shown, *names, "nobody"))
    menu = menu.with_commands((commands.NOBODY, commands.NO))
    question = replace(question, menu=menu, if_unanswered=common.TAKEN_AS_NOBODY if question.policy is NEEDED else "")
    while answer := await (offer if question.policy is OFFER else ask)(party, question):
        if answer.reply != _ONESELF:
            return None if means(answer.reply, *{commands.NOBODY, commands.NO} - {*own.commands}) else answer.reply
        if (speaker := answer.heard.voice.speaker or me) in names:
            return speaker
        question = replace(question, text=common.SAY_YOUR_NAME)
    return None
