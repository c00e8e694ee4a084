"""What an utterance asks of the lobby. Exact phrases go first, then names and games in sentences, then a guess."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from voicegame.hearing.heard import Heard
from voicegame.host.party import Party
from voicegame.host.questions import Answer
from voicegame.host.roster import Roster
from voicegame.host.spec import GameSpec
from voicegame.lobby import commands as own
from voicegame.lobby.choosing import games_by_name, read_game_request
from voicegame.lobby.introductions import Introduction, read_introduction
from voicegame.lobby.name_ear import NameEar
from voicegame.lobby.teams import read_team_request
from voicegame.talk import commands, sureness
from voicegame.talk.dictation import read_spelling
from voicegame.talk.mentions import LIKELY, SURE, Mention, mentions_in
from voicegame.talk.menu import Menu, means
from voicegame.talk.name_words import NameWords
from voicegame.talk.reading import in_context
from voicegame.talk.requests import Amount, Request, Targets
from voicegame.talk.roles import GAME, NAME, ROBOT, Role
from voicegame.talk.subjects import settings_named
from voicegame.talk.text import expand, plain

Wish = Request | Introduction

# Their templates have a slot that takes any few words.
_OPEN_ENDED = frozenset({commands.JOIN, commands.I_SAID, commands.EXPLAIN, commands.CHALLENGE})
_CLOSING = (own.THATS_ALL, own.REMATCH, own.SAME_PLAYERS, own.NEW_PLAYERS)
_CLAUSE_BREAK = re.compile(r"[,.!;]+\s*|\s(?=(?:and|plus|then|so|that'?s|that is|let'?s)\b)", re.IGNORECASE)
_SPELLED = re.compile(r"(?<![\w'’])(?!(\w)(?:\W+\1)+\W*$)[A-Za-z](?:(?:-|[,.]? )[A-Za-z]){2,}(?=[.!]?$)")
_WITH_A_LETTER = re.compile(r"\bwith an? (\w)\b", re.IGNORECASE)
_SAYINGS = expand("no (chance|mercy|joy|hope)|roger that|[oh] (jesus|christ|jesus christ)")
_PLAINLY = 0.9
_LONGEST_LONE_NAME = 2  # words


class WishReader:
    def __init__(self, party: Party, specs: Sequence[GameSpec]) -> None:
        self._session, self._specs = party.session, specs
        self._words = NameWords(party.lexicon, party.players.names, games_by_name(specs))
        self.ear = NameEar(self._words)

    def requests(
        self, given: Answer, menu: Menu, table: Roster, *, names_are_due: bool, ruled_out: Collection[str]
    ) -> list[Wish]:
        """What was asked for, in order: nothing, if it was talk. No name that is `ruled_out` is heard again."""
        heard, reply = given.heard, given.reply if isinstance(given.reply, Request) else None
        is_an_amount = reply and any(_is_plainly_a_setting(each, heard.text) for each in reply.in_order())
        may_hold_a_name = means(reply, *_OPEN_ENDED) and (names_are_due or not means(reply, commands.I_SAID))
        if reply and (is_an_amount or not reply.is_guess) and not may_hold_a_name:
            return [*reply.in_order()]
        self._words.players = {*self._words.players, *table.individuals}
        is_short = not heard.typed and len(heard.text.split()) <= _LONGEST_LONE_NAME
        text = _transcript(heard)
        if reply and reply.command in _OPEN_ENDED and not reply.is_guess and menu.read(heard.text) != reply:
            text = heard.candidates[0].phrase
        found = self._in_sentence(text, menu, table, heard.typed, names_are_due)
        if (
            reply
            and (reply.command.setting or reply.command in commands.NEEDS)
            and not any(isinstance(each, Introduction) and each.joining for each in found)
        ):
            found = [each for each in found if not _changes_seats(each)]  # "Bob should be on easy" sends nobody home
        if self._session.sentences and not means(reply, commands.LEAVE):  # two heads must agree that somebody goes
            found = [_with_leaving_doubted(each) for each in found]
        if not sureness.is_clear(heard):
            found = [replace(each, is_guess=True) if isinstance(each, Request) else each for each in found]
        if names_are_due and is_short and not heard.amid_talk and not (reply and not reply.is_guess):
            # Of a name by itself, the expected ones say more than the transcript does.
            is_one_word = len(heard.text.split()) < 2
            if (is_one_word or not found) and not any(isinstance(each, Request) for each in found):
                lone = self.ear.lone_name(heard, ruled_out)
                found = [lone] if lone or (lone.mentioned and not reply) else []
        if reply and any(map(self._is_an_ordinary_word, found)):  # "Quiet" is more likely a command than a name
            found = []
        if reply and not any(found) and not self._is_only_mentioned(reply, text):
            mentioned = [replace(each, role=Role.ADDED) for each in found if isinstance(each, Introduction)]
            found = [*mentioned] if mentioned and reply.command is commands.JOIN else [*reply.in_order()]
        return [_in_context(each, heard) for each in found]

    def _is_only_mentioned(self, guess: Request, text: str) -> bool:
        """Whether a guess at a game, or at somebody's leaving, rests on names that are plainly mere talk."""
        slot = {own.GAME: GAME, commands.LEAVE: NAME}.get(guess.command) if guess.is_guess else None
        mentions = mentions_in(self._words.pieces(text, typed=False), self._session.sentences) if slot else []
        return min((each.chance(Role.TALK) for each in mentions if each.piece.slot == slot), default=0.0) > _PLAINLY

    def _is_an_ordinary_word(self, request: Wish) -> bool:
        if isinstance(request, Request) or not request.is_bare or len(request.joining) != 1:
            return False
        return " " not in request.joining[0] and self._words.is_ordinary(request.joining[0])

    def _in_sentence(self, text: str, menu: Menu, table: Roster, typed: bool, names_are_due: bool) -> list[Wish]:
        if self._words.lexicon.is_blocked(text) or plain(text) in _SAYINGS:
            return []
        for gap in _CLAUSE_BREAK.finditer(text):  # "Cy and Dee, and that's everyone"; "yes, play again"
            if isinstance(last := menu.read(text[gap.end() :]), Request) and last.command in _CLOSING:
                first = self._in_sentence(text[: gap.start()], menu, table, typed, names_are_due)
                if any(first) or means(menu.read(text[: gap.start()]), *commands.REPLIES):
                    return [*filter(None, first), last]
        written, spellings = _SPELLED.subn(lambda letters: re.sub(r"\W", "", letters[0]).title(), text)
        if isinstance(said := menu.read(text), Request) and said.command is commands.I_SAID and " " in said.text:
            written = f"I said {spelled.title()}" if (spelled := read_spelling(said.text)) else written
        mentions = mentions_in(self._words.pieces(written, typed=typed), self._session.sentences)
        told = read_introduction(mentions, self._words, names_are_due=names_are_due)
        others = _about_bots(mentions, table) + ([] if told.teams else read_team_request(mentions))
        others += read_game_request(mentions, self._specs, text) if own.GAME in menu.commands else []
        listed = self._words.as_typed(written) if typed and names_are_due and told.is_bare and not others else []
        if len(listed) > len(told.joining):
            told = Introduction(listed)
        if spellings and told.joining:  # "Shivon, S-I-O-B-H-A-N" is one person
            told = replace(told, joining=told.joining[-1:], role=Role.RETHOUGHT if told.is_bare else told.role)
        if len(told.joining) == 1 and (letter := _WITH_A_LETTER.search(text)):
            spelled = self._words.spelled_with(told.joining[0], letter[1].lower())
            told = replace(told, joining=[spelled], role=told.role if told.adds else Role.RETHOUGHT)
        is_news = told.leaving or told.wrong or told.teams or any(not table.named(name) for name in told.joining)
        is_a_namesake = names_are_due and len(told.joining) == 1 and not others
        if is_news or is_a_namesake:
            return [told, *others]
        if told and names_are_due and not others and {"just", "only"} & {*plain(text).split()}:  # "just Ann and Bob"
            return [Request(own.THATS_ALL)]
        strangers = [name for name in told.mentioned if not table.named(name)]
        return [*others] or ([Introduction(mentioned=strangers)] if strangers else [])


def _is_plainly_a_setting(request: Request, text: str) -> bool:
    """Then the players that it names are not coming or going."""
    is_for_players = bool(request.targets.names or request.targets.but or request.targets.computers)
    is_named = request.command.setting in settings_named(text)
    return bool(request.command.setting) and is_for_players + is_named + bool(request.amount) > 1


def _with_leaving_doubted(wish: Wish) -> Wish:
    return (
        replace(wish, is_in_doubt=True)
        if isinstance(wish, Introduction) and wish.leaving and not wish.joining
        else wish
    )


def _changes_seats(wish: Wish) -> bool:
    return means(wish, commands.LEAVE, own.ADD_BOT) if isinstance(wish, Request) else bool(wish.leaving)


def _about_bots(mentions: Sequence[Mention], table: Roster) -> list[Request]:
    """The computer players that a sentence adds or removes."""
    for mention in (each for each in mentions if each.piece.slot == ROBOT):
        is_plural, is_guess = mention.piece.word.endswith("s"), mention.chance(mention.role) < SURE
        if mention.chance(Role.LEAVING) > LIKELY and table.bots:
            return [Request(commands.LEAVE, Targets(tuple(table.bots[0 if is_plural else -1 :])), is_guess=is_guess)]
        if mention.chance(Role.ADDED) > LIKELY:
            return [Request(own.ADD_BOT, amount=Amount(mention.number or (2 if is_plural else 1)), is_guess=is_guess)]
    return []


def _transcript(heard: Heard) -> str:
    """The text to look for names and games in."""
    if heard.typed:
        return heard.text
    is_worth_reading = sureness.is_worth_guessing_at(heard) or (" " in heard.text.strip() and not heard.amid_talk)
    return heard.text if is_worth_reading else ""


def _in_context(request: Wish, heard: Heard) -> Wish:
    if isinstance(request, Request):
        return in_context(request, heard)
    may_end_a_remark = heard.after_talk and (request.is_bare or not request.joining)
    return replace(request, is_in_doubt=request.is_in_doubt or heard.amid_talk or may_end_a_remark)
