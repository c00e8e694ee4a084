"""Asking the table something, and pausing."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from voicegame.games.chain.answers import SETTING_INTENTS
from voicegame.games.chain.weighing import choose
from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.session import Goodbye, Interrupted, Session
from voicegame.host.stage import Input
from voicegame.screen.view import View
from voicegame.talk.intents import Command, plain, spoken_phrases, understand, without_fillers
from voicegame.talk.phrases import Intent
from voicegame.voice.cues import Cue

PATIENCE_SECONDS = 7
_TOPIC = "A card game."  # with no commands as examples, or the recogniser hears them in every knock
_CLEAR, _SURE = 0.3, 0.7
_POSSIBLE = 0.2  # enough to ask for a reply again, and to take it if it comes twice
_AROUND_A_CHOICE = frozenset(
    [
        "a",
        "as",
        "card",
        "did",
        "first",
        "for",
        "i",
        "im",
        "is",
        "it",
        "its",
        "me",
        "my",
        "one",
        "said",
        "that",
        "thats",
        "the",
        "think",
        "this",
        "was",
    ]
)
_ONESELF = ("that was me", "me", "it was me", "I did")
_ASIDES = frozenset({Intent.REPEAT, Intent.HELP, Intent.PAUSE, Intent.QUIT})


class Menu:
    """What may be said at some moment: commands, and plain choices such as names."""

    def __init__(
        self,
        intents: Iterable[Intent],
        *,
        players: Sequence[str] = (),
        choices: Mapping[str, str] | None = None,
        shown: Sequence[str] = (),
    ) -> None:
        self.intents = frozenset(intents)
        self.players = players
        self.choices = choices or {}  # each way to say a choice, with the choice
        self.shown = tuple(shown)  # what help and the page offer

    @cached_property
    def expectation(self) -> Expectation:
        phrases = dict.fromkeys(self.choices, 10.0)
        for intent in sorted(self.intents, key=lambda intent: intent.value):
            ways = spoken_phrases([intent], self.players)
            # Short ways of saying a thing are the likely ones.
            shares = [1 / len(way.split()) ** 2 for way in ways]
            weight = 0.3 if intent in SETTING_INTENTS else 10
            phrases |= {way: weight * share / sum(shares) for way, share in zip(ways, shares, strict=True)}
        return Expectation(phrases, _TOPIC)

    def meaning(self, heard: Heard) -> Command | str | None:
        chosen = "" if heard.typed else choose(heard, self.expectation) or ""
        transcript = heard.text if is_clear(heard) else ""
        meant = self._read(chosen) or self.likeliest(heard, _SURE) or self._read(transcript)
        return meant or self._choice(transcript, exactly=False)

    def likeliest(self, heard: Heard, least_confidence: float) -> Command | str | None:
        """Wordings of one reply, such as "goodnight" and "good night", share the recogniser's confidence."""
        meant = [(self._read(each.phrase), each.confidence) for each in heard.candidates[:8]]
        if not meant or heard.amid_talk:
            return None
        best = meant[0][0]
        return best if sum(confidence for each, confidence in meant if each == best) >= least_confidence else None

    def _read(self, text: str) -> Command | str | None:
        return self._choice(text, exactly=True) or understand(text, self.intents, self.players)

    def _choice(self, text: str, *, exactly: bool) -> str | None:
        ways = {plain(way): choice for way, choice in self.choices.items()}
        if exactly:
            return next(
                (ways[said] for words in without_fillers(text.split()) if (said := plain(" ".join(words))) in ways),
                None,
            )
        found = {choice for way, choice in ways.items() if f" {way} " in f" {plain(text)} "} - {_ONESELF[0]}
        is_plain = set(plain(text).split()) <= _AROUND_A_CHOICE.union(*map(str.split, ways))
        return found.pop() if len(found) == 1 and is_plain else None


def is_clear(heard: Heard) -> bool:
    """Whether the free transcript can be acted on."""
    return heard.confidence >= _CLEAR and not heard.amid_talk


def means(answer: Command | str | None, *intents: Intent) -> bool:
    return isinstance(answer, Command) and answer.intent in intents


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
) -> Command | str | None:
    """The answer, or None if asking twice brought none. Other speech is added to `passed_over`."""
    answers = menu.intents
    menu = Menu(menu.intents | _ASIDES, players=menu.players, choices=menu.choices, shown=menu.shown)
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
) -> tuple[Command | str | None, bool]:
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
        elif item.start >= asked_at and (guess := menu.likeliest(item, _POSSIBLE)):
            if guess == doubted:
                return guess, False
            if doubted is None and session.is_quiet:
                session.say(common.SAY_AGAIN)
                quiet_at = None
            doubted = guess
        if left < 0 and quiet_at is not None:  # or constant talk would keep the question open for ever
            return None, False


async def confirm(session: Session, question: str, *, again: Intent = Intent.YES) -> bool:
    """Giving the same command again is as good as a yes."""
    menu = Menu((Intent.YES, Intent.NO, again), shown=("yes", "no"))
    return means(await ask(session, question, menu, help_text=common.YES_OR_NO), Intent.YES, again)


async def offer_to_quit(session: Session) -> None:
    """Returns only if the table wants to stay."""
    if await confirm(session, session.quit_question, again=Intent.QUIT):
        raise Goodbye


async def pause(
    session: Session, line: str = common.PAUSED, *, yes_resumes: bool = False, in_game: bool = False
) -> Command | None:
    """Stop everything until "resume", and let all other talk pass. `in_game`, "end the game" is handed back."""
    intents = {Intent.RESUME, Intent.QUIT, Intent.HELP} | ({Intent.YES} if yes_resumes else set())
    menu = Menu(
        intents | ({Intent.END_GAME} if in_game else set()), shown=("resume", *["end the game"] * in_game, "quit")
    )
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
    """The reply may say the word that it is `about` again, with the name."""
    ways = {way.strip(): name for name in names for way in (name, f"{name} {about}", f"{about} {name}")}
    ways = dict.fromkeys(_ONESELF, _ONESELF[0]) | ways
    menu = Menu((Intent.NOBODY, Intent.NO), choices=ways, shown=(*names, "nobody"))
    while (answer := await ask(session, question, menu, passed_over=passed_over)) == _ONESELF[0]:
        question = common.SAY_YOUR_NAME
    return answer if isinstance(answer, str) else None
