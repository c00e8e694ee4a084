"""Asking how to say a name that was typed in another script."""

from voicegame.hearing.heard import Heard
from voicegame.host.listening import response
from voicegame.host.party import Party
from voicegame.host.table import MOST_PLAYERS, Table, is_in_latin_letters
from voicegame.lobby import wording as lines
from voicegame.lobby.name_words import tidied
from voicegame.talk.intents import understand
from voicegame.talk.menu import Menu
from voicegame.talk.phrases import Intent
from voicegame.talk.sureness import is_worth_guessing_at
from voicegame.words.numbers import number_word

_SECONDS_TO_TYPE = 30
_MOST_WORDS = 3


async def learn_to_say(party: Party, name: str, table: Table) -> None:
    """Keep a way to say the name, if the voice needs one. Without an answer it is the number of the player's seat."""
    session = party.session
    if is_in_latin_letters(name) or not session.has_microphone or party.players.of(name).said_as:
        return
    asked_at = session.now

    def is_a_way(text: str) -> bool:
        is_a_name = is_in_latin_letters(text) and any(map(str.isalpha, text)) and len(text.split()) <= _MOST_WORDS
        is_taken = table.named(text) or understand(text, list(Intent)) or party.lexicon.is_blocked(text)
        return is_a_name and text.isprintable() and not is_taken

    def is_an_answer(heard: Heard) -> bool:
        return heard.typed or (heard.start >= asked_at and is_worth_guessing_at(heard) and is_a_way(heard.text))

    session.say(lines.HOW_TO_SAY)
    with session.asking(lines.HOW_TO_SAY, ()):
        given = await response(session, Menu(()), asked_at, _SECONDS_TO_TYPE, is_an_answer)
    if given and is_a_way(way := given.heard.text.strip(" .!?")):
        party.players.of(name).said_as = tidied(way)
        return
    session.put_back([given.heard] if given else [])
    taken = {party.players.of(other).said_as for other in table.players if not is_in_latin_letters(other)}
    ways = (f"player {number_word(seat)}" for seat in range(len(table.players) + 1, 2 * MOST_PLAYERS + 2))
    party.players.of(name).said_as = next(way for way in ways if way not in taken)
