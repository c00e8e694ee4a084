import pytest

from voicegame.games.chain.answers import CHAIN_INTENTS
from voicegame.talk.dictation import read_spelling
from voicegame.talk.intents import Command, spoken_phrases, understand
from voicegame.talk.phrases import Intent
from voicegame.words.numbers import read_number

WAYS = {
    Intent.REPEAT: ["Repeat.", "Can you say that again, please?", "Pardon?", "sorry, what was that"],
    Intent.CARDS: [
        "my cards",
        "What are my cards?",
        "um, what have I got",
        "What’s in my hand?",
        "read my cards please",
    ],
    Intent.LETTER: ["What letter?", "what's the letter", "Which letter are we on?"],
    Intent.WHOSE_TURN: ["Whose turn is it?", "Who's turn?", "is it my go"],
    Intent.SCORE: ["score", "Who's winning?", "tell me the score"],
    Intent.TIME: ["time", "How long have I got?", "how much time is left"],
    Intent.HINT: ["Hint!", "Can I have a clue?", "I'm stuck"],
    Intent.PASS: ["pass", "I give up.", "Skip me", "okay, I'll pass", "Pass. Pass."],
    Intent.PAUSE: ["pause", "Hold on.", "hang on a sec"],
    Intent.UNDO: ["undo", "That wasn't me!", "take that back", "undo, undo, undo"],
    Intent.ACCEPT: ["accept it", "Except it.", "that counts", "we'll allow it"],
    Intent.NEW_LETTER: ["new letter", "Give us a different letter", "can we change the letter"],
    Intent.HELP: ["help", "What can I say?"],
    Intent.QUIT: ["quit", "Good night!", "I want to quit"],
    Intent.END_GAME: ["End the game.", "let's finish this game"],
}


@pytest.mark.parametrize(("text", "intent"), [(text, intent) for intent, texts in WAYS.items() for text in texts])
def test_commands_are_understood_as_people_put_them(text, intent):
    assert understand(text, CHAIN_INTENTS).intent is intent


@pytest.mark.parametrize(
    "text",
    [
        "pass the crisps",
        "I can't undo this knot",
        "what time is dinner",
        "set the table",
        "she said she would be late",
        "wait",
        "yes",
        "",
    ],
)
def test_other_talk_is_no_command(text):
    assert understand(text, CHAIN_INTENTS, ["Ann"]) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("No, I said Café au lait", Command(Intent.I_SAID, text="Café au lait")),
        ("give zoe forty five seconds", Command(Intent.OWN_TIMER, "Zoë", 45)),
        ("Mary Jo has to go.", Command(Intent.LEAVE, "Mary-Jo")),
        ("What are Zoë's cards?", Command(Intent.CARDS, "Zoë")),
    ],
)
def test_names_numbers_and_words_are_picked_out(text, command):
    assert understand(text, CHAIN_INTENTS, ["Zoë", "Mary-Jo"]) == command


@pytest.mark.parametrize("intent", Intent)
def test_every_phrase_that_the_recogniser_expects_means_its_command(intent):
    for phrase in spoken_phrases([intent], ["Ann"]):
        assert understand(phrase, [intent], ["Ann"]), phrase


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("S-H-I-P", "ship"),
        ("Sierra, hotel, India, papa.", "ship"),
        ("bee, double e", "bee"),
        ("O, X-ray", "ox"),
        ("Y as in yellow, A, K", "yak"),
        ("the ship", None),
    ],
)
def test_words_can_be_spelled(text, letters):
    assert read_spelling(text) == letters


@pytest.mark.parametrize(
    ("text", "number"), [("1.5", 1.5), ("seventeen", 17), ("two hundred and five", 205), ("x", None)]
)
def test_numbers_can_be_said(text, number):
    assert read_number(text) == number
