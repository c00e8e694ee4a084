import pytest

from scripts.meaning.examples import EVERY_COMMAND
from voicegame.games.chain import commands as chain_commands
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.talk import adjustments, commands
from voicegame.talk.dictation import read_spelling
from voicegame.talk.requests import Amount, Request, Targets
from voicegame.talk.templates import spoken_phrases, understand
from voicegame.words.numbers import read_number

WAYS = {
    commands.REPEAT: ["Repeat.", "Can you say that again, please?", "Pardon?", "sorry, what was that"],
    commands.CARDS: [
        "my cards",
        "What are my cards?",
        "um, what have I got",
        "What’s in my hand?",
        "read my cards please",
    ],
    chain_commands.LETTER: ["What letter?", "what's the letter", "Which letter are we on?"],
    commands.WHOSE_TURN: ["Whose turn is it?", "Who's turn?", "is it my go"],
    commands.SCORE: ["score", "Who's winning?", "tell me the score"],
    chain_commands.TIME: ["time", "How long have I got?", "how much time is left"],
    chain_commands.HINT: ["Hint!", "Can I have a clue?", "I'm stuck"],
    chain_commands.PASS: ["pass", "I give up.", "Skip me", "okay, I'll pass", "Pass. Pass."],
    commands.PAUSE: ["pause", "Hold on.", "hang on a sec"],
    commands.UNDO: ["undo", "That wasn't me!", "take that back", "undo, undo, undo"],
    commands.ACCEPT: ["accept it", "Except it.", "that counts", "we'll allow it"],
    chain_commands.NEW_LETTER: ["new letter", "Give us a different letter", "can we change the letter"],
    commands.HELP: ["help", "What can I say?"],
    commands.QUIT: ["quit", "Good night!", "I want to quit"],
    commands.END_GAME: ["End the game.", "let's finish this game"],
}


@pytest.mark.parametrize(("text", "command"), [(text, command) for command, texts in WAYS.items() for text in texts])
def test_commands_are_understood_as_people_put_them(text, command):
    assert understand(text, IN_A_TURN).command is command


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
    assert understand(text, IN_A_TURN, ["Ann"]) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("No, I said Café au lait", Request(commands.I_SAID, text="Café au lait")),
        ("give zoe forty five seconds", Request(adjustments.OWN_TIMER, Targets(("Zoë",)), Amount(45, is_time=True))),
        ("Mary Jo has to go.", Request(commands.LEAVE, Targets(("Mary-Jo",)))),
        ("What are Zoë's cards?", Request(commands.CARDS, Targets(("Zoë",)))),
    ],
)
def test_names_numbers_and_words_are_picked_out(text, command):
    assert understand(text, IN_A_TURN, ["Zoë", "Mary-Jo"]) == command


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=repr)
def test_every_phrase_that_the_recogniser_expects_means_its_command(command):
    for phrase in spoken_phrases([command], ["Ann"]):
        assert understand(phrase, [command], ["Ann"]), phrase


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
