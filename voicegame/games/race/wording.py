"""Wild Race's lines."""

from collections.abc import Mapping, Sequence

from voicegame.host.wording import Variety, capital, counted, joined, listed
from voicegame.rules.race import RANKS, Card, Flip, Leave, Move, Take
from voicegame.words.numbers import number_word

TITLE = "Wild Race"
RULES = (
    "I flip your cards in turn, and call each one. When you hear the wild call, slap! "
    "The last to slap takes cards from the pile. Slap a plain card, and you take the whole pile. "
    "First with no cards wins."
)
GIST = "I call the cards. Slap at the wild call, and don't be last."
WILD_CAPTION = "WILD! Slap!"
WILD_FACE = "WILD"
READY_FACE = "Ready"
WAIT_FOR_THE_CALL = "Wait for the call"
SLAP_OFF_HEADING = "Slap-off: wait for the call"
SLASH_FIRST = "To type a command, press slash first."
GET_READY = "Get ready."
SAME_SOUNDS = "Same slap sounds as last time. To change them, say: new sounds."
THE_CALL = "This is the wild call."
STILL_THERE = "Nobody slapped. Are you still there? Say resume to go on."
ONLY_COMPUTERS = "I haven't heard you slap for a while. Are you still there? Say resume to go on."
SLAP_OFF = "Slap-off!"
HOW_TO_SLAP_OFF = "One at a time. After your name, wait for the call."
SLAP_OFF_AGAIN = "Back to the slap-off."
RACE_AGAIN = "There's a wild on the pile. Wait for the call."
WHO_SLAPPED = "I heard a slap, with no wild. Who was first? Or say nobody."
NO_PENALTY = "No harm done."
TOO_EARLY = "Too early!"
NO_SLAP = "No slap."
SLAP_LINE_HELP = "Give each player's milliseconds, as in: slap Ann 300, Bob 450."
NOTHING_TO_SLAP = "That slap costs nothing."
RACE_IS_OPEN = "The race is open."
WHAT_TO_SAY = "You can say: pause, slower, score, or help."
YOUR_SOUND = "Slap with the sound that you showed me. To change it, say: new sounds."
DECOYS = "Watch out for decoys. Just listen."
THE_DECOY = "This is a decoy. Don't slap it."
JUST_LISTEN = "Slap only at the wild call. Just listen."
OFFER_LAST_MINUTE = "This is a long one. Shall we play one last minute?"
LAST_MINUTE = "One minute, and then the fewest cards win."
TIME_UP = "Time!"
NO_PENALTY_TO_DISPUTE = "There's no fresh penalty to argue about."
PRACTICE = "One practice race. Slap when you hear it again."
BARE_HANDS = "I can't tell your slaps apart, so every wild is a slap-off."
ALL_SLAP_OFFS = "Every wild is a slap-off."
CLIPPED = "That overloads the microphone. Turn its level down, or sit a little further back."
FAINT = "That reaches me faintly. If I miss it, turn off the microphone's noise suppression, or use a key."
SOUNDS = ("a clap", "a knock on the table", "a spoon on a glass", "a finger snap", "a short shout", "a stomp")
_SYMBOLS = {"hearts": "♥", "diamonds": "♦", "spades": "♠", "clubs": "♣"}


def card_name(card: Card) -> str:
    if card.is_wild:
        return joined("wild", card.suit or card.colour or "")
    return f"{card.rank} of {card.suit}"


def card_face(card: Card) -> str:
    number = RANKS.index(card.rank) + 1
    return (str(number) if 2 <= number <= 10 else card.rank[0].upper()) + _SYMBOLS[card.suit or ""]


def call(card: Card) -> str:
    return capital(card_name(card)) + "."


def which_wild(card: Card) -> str:
    return call(card) if card.colour else "A plain wild, for the whole pile."


def margin(seconds: float) -> str:
    if seconds < 0.03:
        return "a whisker"
    if seconds < 0.075:
        return f"{number_word(round(seconds * 100))} hundredths"
    tenths = round(seconds * 10)
    if tenths >= 9:
        return "a mile"
    return {1: "a tenth of a second", 5: "half a second"}.get(tenths, f"{number_word(tenths)} tenths")


def was_last(name: str, by: float | None, *, silent: bool = False) -> str:
    if silent:
        return f"{name} didn't slap."
    return f"{name} was last." if by is None else f"{name} was last, by {margin(by)}."


def takes(count: int) -> str:
    return f"Takes {number_word(count)}."


def groan(variety: Variety, count: int) -> str:
    return variety.flourish("Ouch!", "Oh dear!", "That hurts!", "Unlucky!") if count >= 10 else ""


def false_slap(name: str) -> str:
    return f"False slap, {name}!"


def let_off(names: Sequence[str]) -> str:
    return f"Just a decoy, {listed(names)}."


def seconds_left(seconds: int) -> str:
    return f"{capital(counted(seconds, 'second'))}!"


def penalty_moves_to(name: str) -> str:
    return f"Sorry! That was {name}."


def why(reason: str) -> str:
    if not reason:
        return "Nobody has had a penalty yet."
    return f"{reason} Slapping last, or with no wild, costs cards. If I got it wrong, say: undo."


def nearly_out(name: str, count: int) -> str:
    return f"{name}'s last card!" if count == 1 else f"{name} is down to {number_word(count)}."


def unheard_in_race(names: Sequence[str]) -> str:
    return f"I didn't hear {listed(names, 'or')}. {SLAP_OFF}"


def too_close(names: Sequence[str]) -> str:
    return f"Too close to call. Slap-off: {listed(names)}!"


def slap_now(name: str) -> str:
    return f"{name}, slap!" if name else "Slap!"


def reaction(variety: Variety, seconds: float, name: str = "") -> str:
    return joined(name and f"{name},", str(round(seconds * 1000)), variety.once("milliseconds")) + "."


def tie(names: Sequence[str]) -> str:
    return f"A tie! {listed(names)} again."


def lost_slap_off(name: str) -> str:
    return f"{name} was slowest."


def was_last_card(name: str) -> str:
    return f"And that was {name}'s last card!"


def wild_last_card(name: str, card: Card) -> str:
    return f"{call(card)} No race: that was {name}'s last card!"


def bad_slap(text: str, names: Sequence[str]) -> str:
    return f"I can't read the slap {text[:40]!r}; give a name and milliseconds, as in: slap {names[0]} 300."


def move_name(move: Move, names: Sequence[str]) -> str:
    match move:
        case Take():
            return f"{names[move.seat]}'s penalty"
        case Leave():
            return f"{names[move.seat]}'s leaving"
    return "the last flip" if isinstance(move, Flip) else "the ending"


def flips_first(name: str, manual: bool, *, by_key: bool) -> str:
    return f"{name}, {'press space to' if by_key else 'say'} flip." if manual else "Here we go."


def your_flip(name: str) -> str:
    return f"{name}."


def whose_flip(name: str) -> str:
    return f"{name} flips next."


def held(name: str) -> str:
    return f"{whose_flip(name)} Say flip when you're ready, or undo to go further back."


def pile(count: int) -> str:
    return f"{capital(counted(count, 'card'))} on the pile."


def undone(what: str) -> str:
    return f"Taking back {what}. Decks reshuffled."


def keys(keys_by_name: Mapping[str, str]) -> str:
    return "Slap keys: " + ", ".join(f"{name} {key.upper()}" for name, key in keys_by_name.items()) + "."


def flip_help(manual: bool, has_keys: bool) -> str:
    return joined(
        "Slap when you hear the wild call.",
        "Say flip, or press space, for the next card." if manual else "",
        SLASH_FIRST if has_keys else "",
    )


def show_me(variety: Variety, name: str, suggestion: str) -> str:
    return joined(
        variety.once("You each need your own slap sound, or say: use a key."),
        f"{name}, try {suggestion}.",
        variety.once("Once after each beep, as hard as in the game.", later="After each beep."),
    )


def enrolled(variety: Variety) -> str:
    return variety.any_of("Got it.", "Perfect.", "Lovely.", "That'll do nicely.")


def try_again(name: str, heard_any: bool) -> str:
    if heard_any:
        return f"Those weren't alike enough, {name}. Once more, the same way each time."
    return f"I didn't hear that, {name}. Try again louder, or say: use a key."


def enrol_heading(name: str, take: int, takes: int) -> str:
    return f"{name}, slap after the beep: {take} of {takes}"


def unheard(name: str) -> str:
    return f"I can't make out {name}'s sound."


def sound_alike(names: Sequence[str], newest: str) -> str:
    return f"{listed(names)} sound alike, which means more slap-offs. {newest}, want to try another sound?"


def practised(last: Sequence[str], unheard_players: Sequence[str], *, everyone_unheard: bool) -> str:
    if everyone_unheard:
        return "I heard nobody, but that was only practice."
    if unheard_players:
        return f"I didn't hear {listed(unheard_players, 'or')}. Slap a bit harder in the game."
    return f"{last[0]} was last, but that was practice." if len(last) == 1 else "Close! But that was practice."


def offer_head_start(name: str) -> str:
    return f"{name}, would you like a head start, to even things out?"
