"""Asking how to say a name that was typed in another script."""

from voicegame.hearing.heard import Heard
from voicegame.host.party import Party
from voicegame.host.questions import Policy, Question, ask
from voicegame.host.roster import Roster
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.rules.seats import MOST_PEOPLE
from voicegame.talk.menu import Menu
from voicegame.talk.name_sounds import is_in_latin_letters
from voicegame.talk.name_words import tidied
from voicegame.talk.sureness import is_worth_guessing_at
from voicegame.talk.templates import understand
from voicegame.words.numbers import number_word

_SECONDS_TO_TYPE = 30
_MOST_WORDS = 3
_SKIPPING = Menu((), choices={"skip": "skip"}, shown=("skip",))


async def learn_to_say(party: Party, name: str, table: Roster) -> None:
    """Keep a way to say the name, if the voice needs one. Without an answer it is the number of the player's seat."""
    session = party.session
    if is_in_latin_letters(name) or not session.has_microphone or party.players.of(name).said_as:
        return

    def is_a_way(text: str) -> bool:
        is_a_name = is_in_latin_letters(text) and any(map(str.isalpha, text)) and len(text.split()) <= _MOST_WORDS
        is_taken = table.named(text) or understand(text, own.ALL) or party.lexicon.is_blocked(text)
        return is_a_name and text.isprintable() and not is_taken

    def is_an_answer(heard: Heard) -> bool:
        return heard.typed or (is_worth_guessing_at(heard) and is_a_way(heard.text))

    given = await ask(party, Question(lines.HOW_TO_SAY, _SKIPPING, Policy(_SECONDS_TO_TYPE, ends_at=is_an_answer)))
    given = given if given and given.reply is None else None
    if given and is_a_way(way := given.heard.text.strip(" .!?")):
        party.players.of(name).said_as = tidied(way)
        return
    session.put_back([given.heard] if given else [])
    taken = {party.players.of(other).said_as for other in table.names if not is_in_latin_letters(other)}
    ways = (f"player {number_word(seat)}" for seat in range(len(table.players) + 1, 2 * MOST_PEOPLE + 2))
    party.players.of(name).said_as = next(way for way in ways if way not in taken)
