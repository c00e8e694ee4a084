"""Word Chain's lines."""

from collections import Counter
from collections.abc import Mapping, Sequence

from voicegame.host.wording import Variety, capital, counted, joined, listed
from voicegame.rules import chain
from voicegame.rules.chain import Card
from voicegame.talk.answers import Verdict
from voicegame.talk.dictation import NATO
from voicegame.voice.speaker import Brisk
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Entry
from voicegame.words.numbers import number_word
from voicegame.words.spelling import first_letter, last_letter

TITLE = "Word Chain"
RULES = (
    "Every card is a category. Say a word for one of yours, starting with the last letter of the word before. "
    "Mars, ship, pizza. No word, and you draw. First with no cards wins."
)
LIGHTNING_RULE = "After a lightning card, anyone can answer."
GIST = "Say a word that fits one of your cards. Each word starts with the last one's final letter."
TEN = "Ten."
TIME_CHECKS = {60: "One minute.", 30: "Thirty."}
EVERYONES_TURN = "Anyone can answer."
HOPELESS = "That's a hard one. You can say: new letter."
TOO_EARLY = "Too early! Once more."
TYPED_TOO_LATE = "That came too late."
HELP_WITH_WHOSE = "Say yes, no, or whose word it was."
HELPING_CAN_BE_FINE = "If you don't mind that, say: helping is fine."
NOTHING_TO_ACCEPT = "There's no refused word to accept. Say the word first."
NOT_STUCK = "A new letter comes only when everyone has failed on this one."
PASS_FOR_A_LETTER = "A new letter costs a life. Say pass if you want one."
NO_HINTS_LEFT = "You've used all your hints."
NO_HINT_KNOWN = "I can't think of one either. That hint is free."
NO_HINTS_IN_FREE_FOR_ALL = "No hints in a lightning round!"
NO_PASSING_IN_FREE_FOR_ALL = "Anyone else?"
HELP_IN_DOUBT = "Say yes, no, or your word again."
WHICH_CARD_HELP = "Name a card, or say no."
WHAT_TO_SAY = "Give a word, or say: hint, pass, or help."
HELP_WITH_A_MISS = "I can't make that out. Say just the word, toward me. Or say: spell it."
ONCE_MORE = "Sorry, just the word once more?"
HINT_OR_PASS = "Want a hint? Or say pass."
KEEP_THINKING = "Keep thinking!"
NO_TIMER = "Take your time. There's no timer."
SAY_IT_AGAIN = "Sorry. Say it again."
OFFER_SPELLING = "You can also say: spell it."
NO_LETTERS_HEARD = "I didn't get any letters. Try the word again."
NOBODY_GOT_IT = "Nobody got it."
LIGHTNING = "Lightning round!"


def letter(initial: str) -> str:
    return f"{initial} as in {NATO[initial]}"


def card_name(card: Card) -> str:
    return f"lightning {card.category}" if card.lightning else card.category


def categories(cards: Sequence[Card]) -> str:
    """Each once, with no word of how many or which are Lightning cards."""
    return Brisk(capital(listed(list(dict.fromkeys(card.category for card in cards)), "or")) + ".")


def hand(cards: Sequence[Card]) -> str:
    groups = sorted(Counter(cards).items(), key=lambda group: group[0].lightning)
    return capital(", ".join(_several(card, count) for card, count in groups)) + "."


def _several(card: Card, count: int) -> str:
    if count == 1:
        return card_name(card)
    ending = "" if card.category.endswith("s") else "s" if card.category == "food" else " cards"
    return f"{number_word(count)} {card_name(card)}{ending}"


def prompt(variety: Variety, name: str, initial: str | None, *, is_opener: bool = True) -> str:
    """The call that begins a turn. Asked for again, it is `turn`: in full, and at the usual pace."""
    is_short = variety.is_brief or not (initial or is_opener)
    return Brisk(f"{name}, {initial or 'any word'}." if is_short else turn(name, initial))


def turn(name: str, initial: str | None, *, is_opener: bool = True) -> str:
    return f"{name}, {letter(initial) if initial else 'start us off with any word' if is_opener else 'any word'}."


def reminder(holders: Mapping[str, Sequence[str]], people: int) -> str:
    """A category for each group of people: "Ann and Cy, animals. Bob, tools."."""
    groups = {
        category: "Everyone" if len(names) == people > 2 else listed(names) for category, names in holders.items()
    }
    return Brisk(joined(*(f"{group}, {category}." for category, group in groups.items())))


def hand_of(name: str, cards: Sequence[Card]) -> str:
    text = hand(cards)
    return f"{name} has {text[0].lower()}{text[1:]}"


def still_open(initial: str | None) -> str:
    return joined(
        "Anyone?", f"It's still {letter(initial)}." if initial else "", "Take your time, or say pass to move on."
    )


def offer_new_letter(variety: Variety) -> str:
    return variety.once("That one beat everybody. You can say: new letter.", later="Stuck? Say: new letter.")


def had_in_mind(words: Sequence[str]) -> str:
    return f"I was thinking of {listed(words)}."


def explain_free_for_all(variety: Variety, needs_names: bool) -> str:
    if needs_names:
        return variety.once("After the beep, anyone can answer. Say your name, then your word.")
    return variety.once("After the beep, the first right word takes it.")


def played_briefly(word: str, card: Card, name: str | None, held: Sequence[str]) -> str:
    """Without the card, where the categories that were `held` leave no doubt about it."""
    parts = (name, word, card.category if len(held) > 1 else None)
    return Brisk(capital(", ".join(filter(None, parts))) + ".")


def played(word: str, card: Card, name: str | None = None) -> str:
    return Brisk(joined(f"{name} got it!" if name else "", f"{capital(word)}, {card_name(card)}."))


def bot_played(name: str, word: str, card: Card) -> str:
    return f"{name} says {word}, {card_name(card)}."


def praise(variety: Variety, *, is_rare: bool, seconds_left: float | None) -> str:
    if seconds_left is not None and seconds_left < 3:
        return variety.flourish("Just in time!", "Phew!", "Close one!")
    if is_rare:
        return variety.flourish("Good one!", "Ooh, fancy!", "Clever!", "I like it!", chance=0.35)
    return variety.flourish("Nice!", "Lovely!", "Sharp!", "Well done!", chance=0.1)


def learned(variety: Variety) -> str:
    return variety.flourish("I'll remember that.", "Noted for next time.", "You live and learn.")


def last_card(name: str, *, briefly: bool) -> str:
    return Brisk(f"{name}'s last card!" if briefly else f"{name} has one card left!")


def drew(name: str, card: Card | None, *, passed: bool, briefly: bool) -> str:
    if card is None:
        return f"{name} passes, with no card left to draw." if passed else "Time! But there's no card left to draw."
    if briefly:
        return f"{name} draws {card_name(card)}."
    return f"{name} passes, and draws {card_name(card)}." if passed else f"Time! {name} draws {card_name(card)}."


def refusal(variety: Variety, verdict: Verdict, state: chain.State, cards: Sequence[str]) -> str:
    word, initial = verdict.word or "", state.letter
    if verdict.reason is Reason.LETTER and initial:
        return f"{capital(word)} starts with {first_letter(word)}. You need {letter(initial)}."
    if verdict.reason is Reason.USED:
        return f"{capital(word)} is already used."
    if verdict.named_card and verdict.named_card not in cards and not state.category:
        return f"You have no {verdict.named_card} card."
    offer = variety.once("If the table says it counts, say: accept it.")
    if state.category:
        return joined(f"I don't have {word} under {state.category}.", offer)
    if verdict.belongs and verdict.named_card:
        return joined(f"I have {word} under {verdict.belongs[0]}, not {verdict.named_card}.", offer)
    if verdict.belongs:
        return joined(f"{capital(word)} needs {_article(verdict.belongs[0])} {verdict.belongs[0]} card.", offer)
    return joined(f"I don't know {word} for {verdict.named_card or 'your cards'}.", offer)


def _article(noun: str) -> str:
    return "an" if noun[0] in "aeiou" else "a"


def seated_name(name: str) -> str:
    return f"{name} is at the table. To play that as a word, name the card first, as in: names, {name}."


def did_you_say(word: str) -> str:
    return f"Did you say {word}?"


def is_that_your_word(word: str) -> str:
    return f"Is {word} your answer?"


def in_place_of(word: str, played: str) -> str:
    return f"Is that {word} in place of {played}?"


def shall_it_count(word: str, card: str | None) -> str:
    return f"Shall I count {word} for {card}?" if card else f"Shall I count {word}?"


def one_more_chance(name: str) -> str:
    return f"I missed your word, {name}. One more go."


def who_said(word: str, guess: str | None = None) -> str:
    return f"Who said {word}? Was it {guess}?" if guess else f"Who said {word}?"


def was_that_you(name: str) -> str:
    return f"Was that you, {name}?"


def came_late(word: str, name: str) -> str:
    return f"{TYPED_TOO_LATE} Shall I count {word} for {name}?"


def no_card_for(name: str, verdict: Verdict) -> str:
    return f"{name} has no card for {verdict.word}."


def which_card(word: str, categories: Sequence[str]) -> str:
    return f"Which card is {word}? {capital(listed(categories, 'or'))}?"


def letter_status(word: str | None, initial: str | None) -> str:
    return f"{capital(letter(initial))}{f', from {word}' if word else ''}." if initial else "Any letter you like."


def whose_turn(name: str | None, following: Sequence[str] = ()) -> str:
    then = f", then {', then '.join(following)}" if following else ""
    return f"It's {name}'s turn{then}." if name else "Anyone's. It's a lightning round."


def time_left(seconds: float | None) -> str:
    return NO_TIMER if seconds is None else capital(counted(max(round(seconds), 1), "second")) + "."


def hint(category: str, entry: Entry) -> str:
    if entry.clue:
        return f"Try {category}: {entry.clue}."
    letters = [character for character in entry.word.upper() if character.isalpha()]
    shape = f"{counted(len(letters), 'letter')}, starting {letters[0]}, {letters[1]}, and ending in"
    return f"Try {category}: {shape} {last_letter(entry.word)}."


def heading(name: str | None, word: str | None, is_lightning: bool) -> str:
    return (f"{name}'s turn" if name else "Lightning! Anyone" if is_lightning else "Anyone") + (
        f", after {word}" if word else ""
    )


def last_word(word: str | None) -> str:
    return f"The word was {word}." if word else ""


def move_name(move: chain.Move, before: chain.State, names: Sequence[str]) -> str:
    match move:
        case chain.Play():
            return move.word
        case chain.TimeOut() if not before.mode.has_hands:
            return "the pass" if before.mode.is_shared else f"{names[before.turn]}'s lost life"
        case chain.TimeOut():
            return "the time-out" if before.free_for_all else f"{names[before.turn]}'s draw"
        case chain.Leave():
            return f"{names[move.seat]}'s leaving"
    return "the new letter" if isinstance(move, chain.NewLetter) else "the ending"


def undone(what: Sequence[str]) -> str:
    return f"Taking back {listed(what)}."


def turn_help(initial: str | None, needs_name: bool, category: str | None) -> str:
    task = "Say your name and a word" if needs_name else "Say a word"
    return (
        f"{task} that fits {category or 'one of your cards'}{f', starting with {initial}' if initial else ''}. "
        f"Or say: {'' if category else 'my cards, '}what letter, time, hint, or pass. "
        "If I get it wrong: I said, spell it, or accept it."
    )
