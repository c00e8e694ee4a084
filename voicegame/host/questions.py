"""Asking the table something, and pausing."""

from collections.abc import Sequence

from voicegame.hearing.heard import Heard
from voicegame.host import guesses
from voicegame.host import wording as common
from voicegame.host.listening import response
from voicegame.host.session import Session
from voicegame.host.waiting import Goodbye, Interrupted
from voicegame.talk.intent_sets import REPLIES
from voicegame.talk.intents import Command, plain
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

PATIENCE_SECONDS = 7
_ONESELF = "oneself"
_WAYS_TO_MEAN_ONESELF = ("that was me", "me", "it was me", "I did")
LAPSE_SECONDS = 8
_PLAIN_YES = frozenset({"yes", "yeah", "yep", "yup"})
_AT_ANY_QUESTION = frozenset({Intent.REPEAT, Intent.HELP, Intent.PAUSE, Intent.QUIT})
_PAUSED = Menu((Intent.RESUME, Intent.QUIT, Intent.HELP), shown=("resume", "quit"))
_PAUSED_GAME = Menu((*_PAUSED.intents, Intent.END_GAME), shown=("resume", "end the game", "quit"))


async def ask(
    session: Session,
    question: str,
    menu: Menu,
    *,
    help_text: str = "",
    passed_over: list[Heard] | None = None,
    if_unanswered: str = "",
) -> Reply | None:
    """The answer, or None if asking twice brought none. Other speech is added to `passed_over`."""

    def is_for_the_host(other: Heard) -> bool:
        if passed_over is not None:
            passed_over.append(other)
        return other.typed and passed_over is None

    answers, menu = menu.intents, menu.with_intents(_AT_ANY_QUESTION)
    menu = menu.with_intents([Intent.END_GAME]) if session.end_game else menu
    help_text = help_text or common.say_one_of(menu.shown)
    asked_at, unanswered = session.now, 0
    while unanswered < 2:
        session.say(question)
        try:
            with session.asking(question, menu.shown):
                given = await response(session, menu, asked_at, PATIENCE_SECONDS, is_for_the_host)
        except Interrupted:
            continue
        if given is None or given.reply is None:
            unanswered += 1
            if given is not None and unanswered < 2:
                session.say(help_text)
            continue
        answer = given.reply
        session.hush()
        if isinstance(answer, Command) and not await is_meant(session, answer):
            continue
        if means(answer, Intent.HELP):
            session.say(help_text)
        elif means(answer, Intent.PAUSE):
            await pause(session)
        elif means(answer, Intent.END_GAME):
            await offer_to_end(session)
        elif means(answer, Intent.QUIT) and Intent.QUIT not in answers:
            await offer_to_quit(session)
        elif not means(answer, Intent.REPEAT):
            return answer
    if if_unanswered:
        session.say(if_unanswered)
    return None


async def ask_yes_or_no(session: Session, question: str) -> bool:
    menu = Menu(REPLIES, shown=("yes", "no"))
    answer = await ask(session, question, menu, help_text=common.YES_OR_NO, if_unanswered=common.TAKEN_AS_NO)
    return means(answer, Intent.YES)


async def confirm(session: Session, question: str, *, again: Intent = Intent.YES, plainly: bool = False) -> bool:
    """Whether the table says yes at once. Giving the command `again` is as good; `plainly`, "okay" is not.

    The question lapses after a few seconds or at other talk, which is left for whoever listens next. Or a television
    would sooner or later answer it.
    """
    menu = Menu({*REPLIES, Intent.REPEAT, Intent.HELP, again}, shown=("yes", "no"))
    asked_at, line, has_insisted = session.now, question, False

    def is_other_talk(other: Heard) -> bool:
        return other.typed or (other.start >= asked_at and bool(other.text))

    while True:
        session.say(line)
        try:
            with session.asking(question, menu.shown):
                given = await response(session, menu, asked_at, LAPSE_SECONDS, is_other_talk)
        except Interrupted:
            return False
        if given is None:
            return False
        if not isinstance(reply := given.reply, Command):
            session.put_back([given.heard])
            return False
        session.hush()
        session.log("command", name=reply.name)
        if reply.intent in (Intent.REPEAT, Intent.HELP):
            line = question if reply.intent is Intent.REPEAT else common.YES_OR_NO
        elif reply.intent is Intent.NO or not plainly or _is_plain(reply, given.heard):
            return reply.intent is not Intent.NO
        elif has_insisted:
            return False
        else:
            line, has_insisted = common.NEED_A_PLAIN_YES, True


def _is_plain(reply: Command, heard: Heard) -> bool:
    if reply.intent is Intent.YES and _PLAIN_YES.intersection(plain(reply.said).split()[:2]):
        return True
    return not reply.is_guess and (heard.typed or reply.intent is not Intent.YES)


async def is_meant(session: Session, command: Command, question: str = "") -> bool:
    """Log a command, and tell whether to carry it out. A guess that would change something is asked about first.

    Quitting and ending a game are not asked about here, since they are confirmed however they were put.
    """
    session.log("command", name=command.name)
    question = question or guesses.question(command)
    if not (command.is_guess and question):
        return True
    session.hush()
    return await confirm(session, question, again=command.intent)


async def offer_to_quit(session: Session) -> None:
    """Ask whether to quit, and raise Goodbye if so."""
    if await confirm(session, session.quit_question, again=Intent.QUIT, plainly=True):
        raise Goodbye


async def offer_to_end(session: Session) -> None:
    """Ask whether to end the game in progress. If so, end it and raise Interrupted: nothing is left to ask."""
    if session.end_game and await confirm(session, common.CONFIRM_END, again=Intent.END_GAME):
        session.end_game()
        raise Interrupted


async def pause(session: Session, line: str = common.PAUSED, *, yes_resumes: bool = False) -> None:
    """Stop everything until "resume", and let all other talk pass."""
    menu = _PAUSED_GAME if session.end_game else _PAUSED
    if yes_resumes:
        menu = menu.with_intents([Intent.YES])
    session.say(Cue.PAUSE, line)
    while True:
        try:
            with session.pausing(line, menu.shown):
                item = await session.listen(menu.expectation)
        except Interrupted:
            session.say(common.PAUSED)
            continue
        if not isinstance(item, Heard):
            continue
        answer = session.reply_to(item, menu)
        # A break is full of talk, and the timer must not start on a guess at it.
        question = common.READY_TO_GO_ON if means(answer, Intent.RESUME, Intent.YES) and not item.typed else ""
        if isinstance(answer, Command) and not await is_meant(session, answer, question):
            continue
        if means(answer, Intent.RESUME, Intent.YES):
            session.hush()
            session.say(Cue.RESUME)
            return
        if means(answer, Intent.END_GAME):
            await offer_to_end(session)
        if means(answer, Intent.QUIT):
            await offer_to_quit(session)
        if answer is not None or item.typed:
            reminder = common.joined(common.STILL_PAUSED, common.say_one_of(menu.shown))
            session.say(common.PAUSED if session.last_said == reminder else reminder)


async def which_player(
    session: Session, question: str, names: Sequence[str], passed_over: list[Heard] | None = None, about: str = ""
) -> str | None:
    """The name that the table gives, if any. The reply may repeat the word that the question is `about`."""
    ways = {way.strip(): name for name in names for way in (name, f"{name} {about}", f"{about} {name}")}
    ways = dict.fromkeys(_WAYS_TO_MEAN_ONESELF, _ONESELF) | ways
    menu = Menu((Intent.NOBODY, Intent.NO), names, choices=ways, shown=(*names, "nobody"))
    while True:
        answer = await ask(session, question, menu, passed_over=passed_over, if_unanswered=common.TAKEN_AS_NOBODY)
        if answer != _ONESELF:
            return answer if isinstance(answer, str) else None
        question = common.SAY_YOUR_NAME
