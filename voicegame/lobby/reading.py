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
from voicegame.lobby.choosing import read_game_request
from voicegame.lobby.introductions import Introduction, read_introduction
from voicegame.lobby.name_ear import NameEar
from voicegame.lobby.name_words import NameWords
from voicegame.talk import commands, sureness
from voicegame.talk.dictation import read_spelling
from voicegame.talk.menu import Menu, means
from voicegame.talk.reading import in_context
from voicegame.talk.requests import Amount, Request, Targets
from voicegame.talk.text import plain
from voicegame.words.numbers import NUMBER_PATTERN, read_number

Wish = Request | Introduction

# Their templates have a slot that takes any few words.
_OPEN_ENDED = frozenset({commands.JOIN, commands.I_SAID, commands.EXPLAIN, commands.CHALLENGE})
_AFTER_NAMES = (own.THATS_ALL, own.ADD_BOT, own.GAME)
_AFTER_A_REPLY = (own.THATS_ALL, own.REMATCH, own.SAME_PLAYERS, own.NEW_PLAYERS)
_CLAUSE_BREAK = re.compile(r"[,.!;]+\s*|\s(?=(?:and|plus|then|so|that'?s|that is|let'?s|against)\b)", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(?:(?:no|nope|nah|yes|yeah|yep)\b\W*)+", re.IGNORECASE)
_BOT = r"(?:computer|robot|bot|ai|cpu)s?(?: players?| opponents?)?"
_ADDS_BOTS = re.compile(
    r"(?:(?:and|also|plus|then|just|ok|okay|oh|um|yes|please|can|could|shall|lets|we|i|id|wed|ill|well|you|us|me|would|like|"
    r"want|need|have|get|add|give|put|throw|chuck|bring|in|to|play|against|with|versus|how|what|about) )*"
    rf"(?:(?P<number>{NUMBER_PATTERN})|(?P<couple>a (?:couple|pair|few)(?: of)?|some)|an?|another|the)? ?"
    rf"(?:more |extra )?{_BOT}(?: (?:too|as well|please|in|to|play|playing|join|with|against|us|me|then))*"
)
_REMOVES_A_BOT = re.compile(
    rf".*\b(?:remove|drop|lose|without|no|no more|rid of|take (?:out|away|off)|dont (?:want|need)|kick out) "
    rf"(?:the |that |an? |any |one )?{_BOT}(?: please| thanks)?|take the {_BOT} (?:out|off|away)"
)
_LONGEST_LONE_NAME = 2  # words


class Reader:
    def __init__(self, party: Party, specs: Sequence[GameSpec]) -> None:
        self._specs = specs
        self._words = NameWords(party.lexicon, party.players.names)
        self.ear = NameEar(self._words)

    def requests(
        self, given: Answer, menu: Menu, table: Roster, *, names_are_due: bool, ruled_out: Collection[str]
    ) -> list[Wish]:
        """What was asked for, in order: nothing, if it was talk. No name that is `ruled_out` is heard again."""
        heard, reply = given.heard, given.reply if isinstance(given.reply, Request) else None
        if reply and not reply.is_guess and reply.command not in _OPEN_ENDED:
            return [*reply.in_order()]
        self._words.players = {*self._words.players, *table.players}
        is_short = not heard.typed and len(heard.text.split()) <= _LONGEST_LONE_NAME
        text = _transcript(heard)
        if reply and reply.command in _OPEN_ENDED and not reply.is_guess and menu.read(heard.text) != reply:
            text = heard.candidates[0].phrase
        found = self._in_sentence(text, menu, table, heard.typed, names_are_due)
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
        if reply and not any(found):
            mentioned = [replace(each, adds=True) for each in found if isinstance(each, Introduction)]
            found = [*mentioned] if mentioned and reply.command is commands.JOIN else [*reply.in_order()]
        return [_in_context(each, heard) for each in found]

    def _is_an_ordinary_word(self, request: Wish) -> bool:
        if isinstance(request, Request) or not request.is_bare or len(request.joining) != 1:
            return False
        return " " not in request.joining[0] and self._words.is_ordinary(request.joining[0])

    def _in_sentence(self, text: str, menu: Menu, table: Roster, typed: bool, names_are_due: bool) -> list[Wish]:
        def introduction(part: str) -> Introduction:
            return read_introduction(part, self._words, typed=typed, names_are_due=names_are_due)

        if requests := self._commands(text, menu, table):
            return [*requests]
        for gap in _CLAUSE_BREAK.finditer(text):  # "Cy and Dee, and that's everyone"
            head, tail = text[: gap.start()], text[gap.end() :]
            last = [*self._commands(tail, menu, table), menu.read(tail)][0]
            if isinstance(last, Request) and last.command in _AFTER_NAMES:
                first = self._in_sentence(head, menu, table, typed, names_are_due)
                if any(first) or (head.strip().lower() == "me" and last.command is own.ADD_BOT):
                    return [*filter(None, first), last]
        correction = menu.read(text)
        if isinstance(correction, Request) and correction.command is commands.I_SAID:
            spelled = read_spelling(correction.text) if len(plain(correction.text).split()) > 1 else None
            text = f"I said {spelled.title()}" if spelled else text
        told = introduction(text)
        is_news = told.leaving or told.wrong or any(not table.named(name) for name in told.joining)
        is_a_namesake = names_are_due and len(told.joining) == 1
        if told and (is_news or is_a_namesake):
            return [told]
        if told and names_are_due and re.search(r"\b(?:just|only)\b", text, re.IGNORECASE):  # "just Ann and Bob"
            return [Request(own.THATS_ALL)]
        games = read_game_request(text, self._specs) if own.GAME in menu.commands else []
        strangers = [name for name in told.mentioned if not table.named(name)]
        return [*games] or ([Introduction(mentioned=strangers)] if strangers else [])

    def _commands(self, text: str, menu: Menu, table: Roster) -> list[Request]:
        """Those that the templates miss: computer players in a sentence, and a command after a yes or a no."""
        words = plain(text)
        if _REMOVES_A_BOT.fullmatch(words) and table.bots:
            return [
                Request(commands.LEAVE, Targets((name,)))
                for name in (table.bots if re.search(r"s\b", words) else table.bots[-1:])
            ]
        if match := _ADDS_BOTS.fullmatch(re.sub(r"\badd too?\b", "add two", words)):
            return [
                Request(own.ADD_BOT, amount=Amount(2 if match["couple"] else read_number(match["number"] or "") or 1))
            ]
        rest = menu.read(text[opening.end() :]) if (opening := _YES_OR_NO.match(text)) else None
        is_apart = opening is not None and "," in opening[0]  # "no robots" asks for none
        if isinstance(rest, Request) and rest.command not in _OPEN_ENDED and (is_apart or means(rest, *_AFTER_A_REPLY)):
            return [rest]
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
    return replace(request, is_amid_talk=heard.amid_talk or may_end_a_remark)
