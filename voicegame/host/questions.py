"""Asking the table something, and pausing."""

from collections.abc import Sequence

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.session import Session
from voicegame.host.stage import Input
from voicegame.host.waiting import Goodbye, Interrupted
from voicegame.screen.view import View
from voicegame.talk import sureness
from voicegame.talk.intents import Command
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

PATIENCE_SECONDS = 7
_ONESELF = "oneself"
_WAYS_TO_MEAN_ONESELF = ("that was me", "me", "it was me", "I did")
_ASIDES = frozenset({Intent.REPEAT, Intent.HELP, Intent.PAUSE, Intent.QUIT})
_PAUSED = Menu((Intent.RESUME, Intent.QUIT, Intent.HELP), shown=("resume", "quit"))
_PAUSED_GAME = Menu((*_PAUSED.intents, Intent.END_GAME), shown=("resume", "end the game", "quit"))


async def next_reply(session: Session, expectation: Expectation | None, seconds: float) -> Input | None:
    """The next input that begins before the host has been quiet for `seconds`."""
    item = await session.listen(expectation, unless=lambda: session.is_quiet)
    deadline = session.now + seconds
    item = item or await session.listen(expectation, deadline)
    return item or await session.listen(expectation, unless=lambda: not session.is_hearing_from_before(deadline))


async def ask(
    session: Session,
    question: str,
    menu: Menu,
    *,
    help_text: str = "",
    passed_over: list[Heard] | None = None,
) -> Reply | None:
    """The answer, or None if asking twice brought none. Other speech is added to `passed_over`."""
    answers = menu.intents
    menu = menu.with_intents(_ASIDES)
    help_text = help_text or common.say_one_of(menu.shown)
    asked_at, unanswered = session.now, 0
    while unanswered < 2:
        session.show_question(question, menu.shown)
        session.say(question)
        try:
            answer, was_typed = await _answer(session, menu, asked_at, passed_over)
        except Interrupted:
            continue
        if answer is None:
            unanswered += 1
            if was_typed and unanswered < 2:
                session.say(help_text)
            continue
        session.hush()
        if means(answer, Intent.HELP):
            session.say(help_text)
        elif means(answer, Intent.PAUSE):
            await pause(session)
        elif means(answer, Intent.QUIT) and Intent.QUIT not in answers:
            await offer_to_quit(session)
        elif not means(answer, Intent.REPEAT):
            return answer
    return None


async def _answer(
    session: Session, menu: Menu, asked_at: float, passed_over: list[Heard] | None
) -> tuple[Reply | None, bool]:
    quiet_at = doubted = None
    while True:
        if quiet_at is None and session.is_quiet:
            quiet_at = session.now
        left = PATIENCE_SECONDS if quiet_at is None else quiet_at + PATIENCE_SECONDS - session.now
        item = await next_reply(session, menu.expectation, left)
        if item is None:
            return None, False
        if not isinstance(item, Heard):
            continue
        answer = menu.meaning(item) if item.typed or item.start >= asked_at else None
        if answer is None and passed_over is not None:
            passed_over.append(item)
        elif answer is not None or item.typed:
            return answer, item.typed
        elif item.start >= asked_at and (guess := menu.likeliest(item, sureness.WORTH_ASKING_AGAIN)):
            if guess == doubted:
                return guess, False
            if doubted is None and session.is_quiet:
                session.say(common.SAY_AGAIN)
                quiet_at = None
            doubted = guess
        if left < 0 and quiet_at is not None:  # or constant talk would keep the question open for ever
            return None, False


async def confirm(session: Session, question: str, *, again: Intent = Intent.YES) -> bool:
    """Whether the table says yes. Giving the command `again` is as good."""
    menu = Menu((Intent.YES, Intent.NO, again), shown=("yes", "no"))
    return means(await ask(session, question, menu, help_text=common.YES_OR_NO), Intent.YES, again)


async def offer_to_quit(session: Session) -> None:
    """Ask whether to quit, and raise Goodbye if so."""
    if await confirm(session, session.quit_question, again=Intent.QUIT):
        raise Goodbye


async def pause(
    session: Session, line: str = common.PAUSED, *, yes_resumes: bool = False, in_game: bool = False
) -> Command | None:
    """Stop everything until "resume", and let all other talk pass. `in_game`, "end the game" is handed back."""
    menu = _PAUSED_GAME if in_game else _PAUSED
    if yes_resumes:
        menu = menu.with_intents([Intent.YES])
    session.say(Cue.PAUSE, line)
    while True:
        session.show(View(heading=line, main="Paused", main_label="Paused", commands=menu.shown))
        try:
            item = await session.listen(menu.expectation)
        except Interrupted:
            session.say(common.PAUSED)
            continue
        if not isinstance(item, Heard):
            continue
        answer = menu.meaning(item)
        if means(answer, Intent.RESUME, Intent.YES):
            session.hush()
            session.say(Cue.RESUME)
            return None
        if means(answer, Intent.END_GAME):
            return Command(Intent.END_GAME)
        if means(answer, Intent.QUIT):
            await offer_to_quit(session)
        if answer is not None or item.typed:
            session.say(common.STILL_PAUSED, common.say_one_of(menu.shown))


async def which_player(
    session: Session, question: str, names: Sequence[str], passed_over: list[Heard] | None = None, about: str = ""
) -> str | None:
    """The name that the table gives, if any. The reply may repeat the word that the question is `about`."""
    ways = {way.strip(): name for name in names for way in (name, f"{name} {about}", f"{about} {name}")}
    ways = dict.fromkeys(_WAYS_TO_MEAN_ONESELF, _ONESELF) | ways
    menu = Menu((Intent.NOBODY, Intent.NO), choices=ways, shown=(*names, "nobody"))
    while (answer := await ask(session, question, menu, passed_over=passed_over)) == _ONESELF:
        question = common.SAY_YOUR_NAME
    return answer if isinstance(answer, str) else None
