"""The host's own moves before a turn: keeping to the table's settings, and setting a category and a letter."""

from collections.abc import Iterator
from random import Random
from string import ascii_uppercase

from voicegame.games.chain import mode_wording
from voicegame.games.chain.hints import everyday_words
from voicegame.games.chain.moves import ChainMoves
from voicegame.rules import chain
from voicegame.words.categories import CATEGORIES
from voicegame.words.spelling import key

MOST_IN_A_TOPIC = 2  # categories
_ENOUGH_WORDS = 3  # everyday ones, for a letter to be set
_PLENTY_OF_WORDS = 8
_SHORT_LIST = 80  # words, which leave most letters fewer than three


def keep_to_settings(moves: ChainMoves) -> bool:
    """Turn letters and Lightning cards off or on as the table wants them, and tell whether anything changed."""
    wanted, state = moves.party.settings.table, moves.state
    vary = chain.Vary(wanted.letters and not _is_short_list(moves), wanted.lightning and state.lightning)
    if state.winners or vary == chain.Vary(state.letters, state.lightning):
        return False
    moves.move(vary)
    if wanted.letters and not vary.letters:
        moves.session.say(moves.party.variety.once(mode_wording.SHORT_LIST))
    return True


def lead(moves: ChainMoves) -> None:
    """End a game that has no words or no people left. Else, where there are no hands, see that the turn is fair."""
    state = moves.state
    are_people_out = moves.game.people and all(map(moves.is_bot, state.standing))
    if are_people_out or _is_used_up(moves):
        moves.session.say("" if are_people_out else mode_wording.USED_UP)
        moves.move(chain.EndEarly())
    elif not state.mode.has_hands:
        fair = next(_fair_leads(moves), None) or chain.Lead(state.category or state.draw_pile[0].category, None)
        if fair != chain.Lead(state.category or "", state.letter):
            moves.move(fair)
            moves.tell_hinted_words()


def _fair_leads(moves: ChainMoves) -> Iterator[chain.Lead]:
    """Those with enough everyday words left, the best first: the present category, and the word's own letters."""
    state, lexicon, history = moves.state, moves.party.lexicon, moves.game.history
    number = moves.last_word_or_draw()
    since = [type(move) for move in history.moves[number or 0 :]]
    was_missed = chain.TimeOut in since and chain.Lead not in since
    before = history.before(number) if number is not None else state
    keeps_category = state.category and (state.letters or not was_missed)
    in_the_deck = sorted((card.category for card in state.draw_pile), key=lambda each: each == before.category)
    categories = list(dict.fromkeys([state.category or "", *in_the_deck] if keeps_category else in_the_deck))
    # Seeded, so that a day's chain sets the same letters everywhere, and an undo changes nothing.
    shuffled = Random(f"{state.draw_pile[:9]} {len(history.moves)}").sample(ascii_uppercase, len(ascii_uppercase))
    fresh = [letter for letter in shuffled if not was_missed or letter != before.letter]
    of_the_word = key(state.words[-1]).upper()[::-1] if moves.follows_a_word else ""
    for category in categories if state.letters else ():

        def words_left(letter: str, category: str = category) -> int:
            return everyday_words(lexicon, category, letter, moves.used, _PLENTY_OF_WORDS)

        kept = (letter for letter in (state.letter or "") + of_the_word if words_left(letter) >= _ENOUGH_WORDS)
        if words_left(letter := next(kept, None) or max(fresh, key=words_left)) >= _ENOUGH_WORDS:
            yield chain.Lead(category, letter)
    yield from (chain.Lead(each, None) for each in categories if everyday_words(lexicon, each, None, moves.used, 1))


def _own_topic(moves: ChainMoves) -> list[str]:
    """The game's categories, if they are a topic from the table's own lists."""
    topic = moves.game.categories
    return topic if len(topic) <= MOST_IN_A_TOPIC and set(topic).isdisjoint(CATEGORIES) else []


def _is_short_list(moves: ChainMoves) -> bool:
    entries = (entry for category in _own_topic(moves) for entry in moves.party.lexicon.entries(category))
    return 0 < sum(entry.offerable for entry in entries) < _SHORT_LIST


def _is_used_up(moves: ChainMoves) -> bool:
    topic, lexicon = _own_topic(moves), moves.party.lexicon
    return bool(topic and moves.used) and not any(everyday_words(lexicon, each, None, moves.used, 1) for each in topic)
