"""From a sentence to its requests: by a template if one fits, and else by the sentence model's guess."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from voicegame.hearing.heard import Heard
from voicegame.talk import adjustments, commands, sureness
from voicegame.talk.amounts import amount_for, amount_in, level_in, with_amounts_masked
from voicegame.talk.fillers import is_wrapping
from voicegame.talk.requests import Command, Commands, Request, Targets
from voicegame.talk.subjects import settings_named
from voicegame.talk.targets import targets_in, with_players_masked
from voicegame.talk.templates import filled, understand, verbatim
from voicegame.talk.text import plain, vocabulary
from voicegame.talk.topics import with_categories_masked
from voicegame.words.lexicon import Lexicon

if TYPE_CHECKING:  # a game without the model need not load its libraries
    from voicegame.talk.meaning import SentenceModel

_MOST_WORDS = 35
# Factors on a command's odds, for what speaks for it besides the model.
_FAVOUR_IF_TIMELY, _FAVOUR_OF_ITS_SLOTS, _FAVOUR_OF_AN_END, _FAVOUR_OF_A_CLAUSE = 5.0, 20.0, 100.0, 300.0
_FAVOUR_OF_ITS_NAME = 15.0
# Where one clause may end and another begin, whether or not the recogniser wrote a comma.
_BETWEEN_CLAUSES = re.compile(
    r"[,;.!?]+\s|\s(?:so|but|because|cos)\s|\s(?=(?:I|we|he|she|they|(?:it|that|there|you)['’]\w+)\b)", re.IGNORECASE
)
_BETWEEN_REQUESTS = re.compile(r"[,;.!?]*\s(?P<link>and|but|then|also|plus|while|whereas)\s|[,;.!?]+\s", re.IGNORECASE)
_OPENING_REPLY = re.compile(r"(?:(?:no|nope|nah|yes|yeah|yep)[,.!;]\s*)+(?=\w)", re.IGNORECASE)
_DENIES_WHAT_FOLLOWS = re.compile(r"\b(?:not|never|dont|didnt|wont|cant)(?: \w+){0,2}$")
_SAYS_NO = re.compile(r"(?:no|nope|nah)\b(?! (?:timer|head|hint|problem|doubt))")
_DENIES = re.compile(r"\b(?:not|never|dont|didnt|isnt|wasnt)\b")
_WITHDRAWN = re.compile(r"\b(?:(?:forget|scratch|cancel|scrap) (?:it|that)|never mind)$")
_TIMES = ("turn_seconds", "head_start_ms", "pace", "race_seconds")
_ADDING = vocabulary("and too also well plus same both")
_IN_AN_AMENDMENT = _ADDING | vocabulary(
    "name number time s not was everyone everybody except us all do did does it's give make only more less at hard "
    "easy minute medium percent cards hints please gets get each computer computers other needs take add off "
    "while whereas"
)


@dataclass(frozen=True)
class Reader:
    """Reads sentences at one moment: these are the commands that are possible, and the players that they may name."""

    commands: Commands
    players: Sequence[str] = ()
    sentences: "SentenceModel | None" = None  # without it, only the templates are understood
    timely: Collection[Command] = ()  # what the moment invites, as a penalty invites a protest
    games: Collection[Request] = field(default=(), kw_only=True)
    lexicon: Lexicon | None = field(default=None, kw_only=True)  # without it, no topic can be chosen

    def read(self, text: str) -> Request | None:
        """What the text asks for. None for talk."""
        return self.by_template(text) or self.guess(text)

    def by_template(self, text: str) -> Request | None:
        """The request, or the two, of which the host can be sure."""
        whole = understand(text, [each for each in self.commands if each not in commands.TOPICS], self.players)
        whole = whole or self._topic(text, lambda masked: understand(masked, self.commands))
        if whole is None and (reply := _OPENING_REPLY.match(text)):  # "no, make it easier for Lily"
            return self.by_template(text[reply.end() :])
        if whole and whole.command.setting not in ("", *(settings_named(text) or [whole.command.setting])):
            whole = None  # "give Bob 200 milliseconds" sets no timer
        is_open_ended = whole is not None and whole.text and _BETWEEN_REQUESTS.search(whole.text)
        two = replace(self, sentences=None)._two_requests(text) if is_open_ended or not whole else None
        return _unless_withdrawn(two or whole, text)

    def guess(self, text: str, least: float = sureness.LIKELY_MEANING) -> Request | None:
        """What the text probably asks for, with at least that probability. None without a model."""
        if self.sentences is None or len(text.split()) > _MOST_WORDS:
            return None
        found = self._topic(text, lambda masked: self._guess_at_one(masked, least))
        return _unless_withdrawn(found or self._two_requests(text) or self._guess_at_one(text, least), text)

    def _topic(self, text: str, read: Callable[[str], Request | None]) -> Request | None:
        """The request for or against the categories that the text names, if it makes one."""
        if self.lexicon is None or commands.TOPIC not in self.commands:
            return None
        masked, categories = with_categories_masked(text, self.lexicon)
        found = read(masked) if categories else None
        return replace(found, categories=categories) if found and found.command in commands.TOPICS else None

    def _guess_at_one(self, text: str, least: float) -> Request | None:
        if self.sentences is None:
            return None
        named = [each for each in settings_named(text) if any(each == command.setting for command in self.commands)]
        fitting = (each for each in self.commands if not (named and each.setting) or each.setting in named)
        possible = {command.name: command for command in fitting if command.is_guessable}
        games = {game.name: game for game in self.games}
        favour = {command.name: _FAVOUR_IF_TIMELY for command in self.timely}
        favour |= dict.fromkeys(self._at_either_end(text), _FAVOUR_OF_AN_END)
        favour |= dict.fromkeys(self._in_outer_clauses(text), _FAVOUR_OF_A_CLAUSE)
        of_settings = self._favour_of_settings(text, named)
        for command in (each for each in possible.values() if each.setting in of_settings):
            favour[command.name] = max(favour.get(command.name, 1.0), of_settings[command.setting])
        choices = [*possible.values(), *map(Command, games)]
        guess = self.sentences.guess(text, choices, self.players, favour, names_a_setting=bool(of_settings))
        if guess is None or guess.probability < least:
            return None
        return replace(games.get(guess.name) or filled(possible[guess.name], text, self.players), is_guess=True)

    def _favour_of_settings(self, text: str, named: Sequence[str]) -> dict[str, float]:
        """A setting gains for being named, and for a value of its kind that goes with its name or with a player."""
        targets, amount = targets_in(text, self.players), amount_in(text)
        favour = dict.fromkeys(named, _FAVOUR_OF_ITS_NAME)
        favour |= {each: _FAVOUR_OF_ITS_NAME * _FAVOUR_OF_ITS_SLOTS for each in named if amount_for(each, text)}
        if not named and (targets.names or targets.computers) and level_in(text):
            favour["level"] = _FAVOUR_OF_ITS_SLOTS
        if not named and targets.names and amount and amount.is_time:
            favour["turn_seconds"] = _FAVOUR_OF_ITS_SLOTS
        return favour

    def _two_requests(self, text: str) -> Request | None:
        """Only if each half is a request by itself. A half that is guessed at must be about a setting or a seat."""

        def half(part: str) -> Request | None:
            found = understand(part, self.commands, self.players)
            if found or len(part.split()) < 2:
                return found
            has_a_value = amount_in(part) or level_in(part)
            found = self._guess_at_one(part, sureness.LIKELY_MEANING if has_a_value else sureness.SURE_MEANING)
            is_leaving = found and found.command is commands.LEAVE and not level_in(part)  # "take Bob off easy"
            return found if found and (found.command.setting or is_leaving) else None

        for gap in _BETWEEN_REQUESTS.finditer(text):
            head, tail = text[: gap.start()], text[gap.end() :]
            if _is_inside_a_list(head, tail, self.players) or not (first := half(head)):
                continue
            if first.is_guess and not (first.amount or gap["link"]):  # more often the reason for what follows
                continue
            if _is_setting(first) and (changed := amended(first, f"{gap[0]} {tail}", self.players)):
                is_a_correction = plain(tail).split()[0] in ("no", "sorry", "actually", "wait") or not first.targets
                is_another = changed.amount != first.amount and changed.targets != first.targets and not is_a_correction
                rest = amended(replace(first, targets=Targets()), tail, self.players)
                return replace(first, following=rest and _after(first, rest)) if is_another else changed
            second = half(tail) or self._two_requests(tail)
            if second and (joined := _joined(first, second)):
                return joined
        return None

    def _in_outer_clauses(self, text: str) -> set[str]:
        """The commands that templates find in the first and the last clause: "hold on, my tea has gone cold"."""
        first, *others = _BETWEEN_CLAUSES.split(text)
        clauses = [first, others[-1]] if others else []
        return {found.name for clause in clauses if (found := understand(clause, self.commands, self.players))}

    def _at_either_end(self, text: str) -> set[str]:
        """The commands with a phrase of several words that begins or ends the text: "tea's made carry on"."""
        words = text.split()
        cuts = range(2, min(len(words), 7))
        ends = [" ".join(words[:cut]) for cut in cuts]
        ends += [" ".join(words[-n:]) for n in cuts if not _DENIES_WHAT_FOLLOWS.search(plain(" ".join(words[:-n])))]
        return {command.name for end in ends for command in verbatim(end, self.commands)}


def amended(request: Request, text: str, players: Sequence[str]) -> Request | None:
    """The request with the player or amount of a text that holds nothing else: "no, Lily", "and Carol too", "sixty"."""
    words = plain(with_amounts_masked(with_players_masked(plain(text), players, possessive="s"))).split()
    if not all(is_wrapping(word) or word in _IN_AN_AMENDMENT for word in words):
        return None
    if _is_setting(request) and set(settings_named(text)) - {request.setting or request.command.setting}:
        return None
    targets = targets_in(text, players)
    amount = (
        level_in(" ".join(f"at {word}" for word in words)) if request.command.setting == "level" else amount_in(text)
    )
    if (
        amount
        and amount.is_time
        and _is_setting(request)
        and (request.setting or request.command.setting) not in _TIMES
    ):
        return None
    has_targets = (
        targets.names or targets.everyone or targets.computers or (targets.me and {"for", "give"} & set(words))
    )
    if not (has_targets or (amount and _is_setting(request))):
        return None
    if not has_targets:
        targets = request.targets
    elif targets.names and not _ADDING.isdisjoint(words[:2] + words[-1:]) and "no" not in words:
        targets = replace(request.targets, names=tuple(dict.fromkeys(request.targets.names + targets.names)))
    if (
        amount
        and request.amount
        and request.amount.way in ("up", "down", "by")
        and amount.way == "to"
        and "to" not in words
    ):  # "ten more, no, twenty"
        amount = replace(amount, way=request.amount.way)
    if amount and request.command.value not in (None, "auto"):  # "no hints for Ann, but four for Bob"
        request = replace(request, command=adjustments.SET, setting=request.command.setting)
    return replace(request, targets=targets, amount=amount if amount and _is_setting(request) else request.amount)


def as_reply(found: Request | None, text: str, about: Request | None, players: Sequence[str]) -> Request | None:
    """What a text comes to at a question `about` a request, given what was `found` in it by itself.

    The same request again is a yes. A text that names another player or amount is never one, and nor is a no.
    """
    again = about and amended(replace(about, is_guess=False, following=None), text, players)
    if about and found and found.command is about.command and not again:
        again = replace(found, targets=found.targets or about.targets, amount=found.amount or about.amount)
    if about and again and (again.targets, again.amount) != (about.targets, about.amount):
        return again
    if not (again or (found and found.command is commands.YES)):
        return found
    if _SAYS_NO.match(plain(text)) or (again and again.is_guess and _DENIES.search(plain(text))):
        return Request(commands.NO)
    if again:
        return Request(commands.YES, text="" if again.is_guess else "yes", is_guess=again.is_guess)
    others = set(targets_in(text, players).names).difference(about.targets.names if about else ())
    amount = amount_in(text) if about and _is_setting(about) else None
    return None if others or (about and amount not in (None, about.amount)) else found


def in_context(request: Request, heard: Heard, confidence: float = 1.0) -> Request:
    """The request with its speaker, and as a mere guess if it may be a television's. Nobody leaves by a voice alone."""
    voice = heard.voice
    is_by_ear = request.command is commands.LEAVE and not (
        request.targets.names or request.speaker or voice.is_one_person
    )
    return replace(
        request,
        following=request.following and in_context(request.following, heard, confidence),
        speaker=request.speaker or voice.speaker,
        voice=voice,
        confidence=confidence,
        is_guess=any(
            (request.is_guess, heard.amid_talk, heard.after_talk, voice.is_stranger, is_by_ear and voice.speaker)
        ),
    )


def _unless_withdrawn(request: Request | None, text: str) -> Request | None:
    return Request(commands.NO) if request and _is_setting(request) and _WITHDRAWN.search(plain(text)) else request


def _is_setting(request: Request) -> bool:
    return bool(request.setting or request.command.setting)


def _is_inside_a_list(head: str, tail: str, players: Sequence[str]) -> bool:
    """Whether the gap between them is the one in "for Bob and Carol", or in "a minute and a half"."""
    before, after = (with_players_masked(plain(part), players).split() for part in (head, tail))
    is_list = before[-1:] in (["{name}"], ["me"]) and after[:1] in (["{name}"], ["me"])
    return (is_list and len(after) == 1) or after[:2] == ["a", "half"]


def _after(first: Request, second: Request) -> Request:
    """The second request, whose "her" and "the rest" go by the first. So does a setting that is for nobody."""
    own, earlier = second.targets, first.targets
    if own.are_the_rest:
        return replace(second, targets=replace(own, but=(*own.but, *earlier.names), me=own.me or earlier.me))
    is_for_the_same = own.someone or (not own and _is_setting(first) and _is_setting(second))
    return replace(second, targets=earlier) if is_for_the_same else second


def _joined(first: Request, second: Request) -> Request | None:
    """The two as one request. None where the first only leads up to the second, or gives its reason."""
    is_same_kind = (first.setting or first.command.setting or first.name) == (
        second.setting or second.command.setting or second.name
    )
    second = _after(first, second)
    if is_same_kind and (first.targets == second.targets or not (first.targets and second.targets)):
        amount, targets = second.amount or first.amount, second.targets or first.targets
        return replace(second, amount=amount, targets=targets, is_guess=first.is_guess or second.is_guess)
    if first.command in (commands.PAUSE, commands.THINKING, *commands.REPLIES):
        return second if _is_setting(second) or first.command is commands.PAUSE else None
    return replace(first, following=second)
