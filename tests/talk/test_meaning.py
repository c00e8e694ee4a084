import pytest

from scripts.meaning.examples import EVERY_COMMAND, digest, read_examples
from scripts.meaning.recipes import RECIPES
from voicegame.cli.models import SENTENCE_MODEL, installed
from voicegame.errors import Problem
from voicegame.games import GAMES
from voicegame.host.spec import with_ways
from voicegame.talk import adjustments, commands
from voicegame.talk.head import Head
from voicegame.talk.meaning import ANSWER, TALK, SentenceModel, likeliest
from voicegame.talk.reading import Reader
from voicegame.talk.requests import Command
from voicegame.talk.text import expand, plain

COMMANDS = [
    *(command for command in EVERY_COMMAND if command.is_guessable),
    *(Command(game.name) for game in with_ways(GAMES)),
]
PLAYERS = ["Ann", "Mary-Jo", "Zoë"]

OPPOSITES = {
    ("yes", "no"): (
        [
            "yep, you heard me correctly",
            "I reckon that's true",
            "oh absolutely, go right ahead",
            "that is indeed right",
        ],
        ["nope, you heard me wrong", "I reckon that's false", "oh absolutely not", "that is simply not right"],
    ),
    ("louder", "quieter"): (
        [
            "a touch louder, would you",
            "you're far too quiet for granny",
            "nudge the volume up",
            "still not loud enough",
        ],
        [
            "a touch quieter, would you",
            "you're far too loud for granny",
            "nudge the volume down",
            "stop being that loud",
        ],
    ),
    ("faster", "slower"): (
        ["do talk a tad faster", "you speak much too slowly, dear", "no need to talk so slowly"],
        ["do talk a tad slower", "you speak much too quickly, dear", "no need to talk so fast"],
    ),
    ("flip_faster", "flip_slower"): (
        ["these cards are much too slow", "can the flips come quicker"],
        ["these cards are much too fast", "can the flips come slower"],
    ),
    ("easier", "harder"): (
        ["Ann finds it too hard", "we'd like it a little easier", "it shouldn't be so difficult"],
        ["Ann finds it too easy", "we'd like it a little harder", "it shouldn't be so simple"],
    ),
    ("accept", "challenge"): (
        ["we reckon that one counts", "it really is a vehicle", "you can allow that word"],
        ["we reckon that one doesn't count", "it really isn't a vehicle", "you can't allow that word"],
    ),
}
WORDINGS = [
    (text, name) for pair, sides in OPPOSITES.items() for name, texts in zip(pair, sides, strict=True) for text in texts
] + [
    ("sorry, I was in the kitchen, what did you say", "repeat"),
    ("which categories am I left with", "cards"),
    ("I think I'd better pass this one", "pass"),
    ("hold on a minute, the doorbell went", "pause"),
    ("I truly can't think of any", "stuck"),
    ("how come that wasn't allowed", "why"),
    ("shall we do the one with all the slapping", "race"),
]
REMARKS = [
    "please don't pass me",
    "I really do not want to skip",
    "we aren't quitting now",
    "could you pass the olives, Ann",
    "my brother saw a walrus in Norway",
    "so we reran the whole experiment on Tuesday",
    "tomorrow will be dry with sunny spells",
    "otter",
]
OFFERS = [
    "oh hang on, I know, {word}",
    "could I maybe do {word} for {card}",
    "{word}, and that's final",
    "gosh, {word}",
]
MENTIONS = [
    "my cousin keeps a {word} in his shed",
    "who moved the {word}",
    "we ate {word} all week",
    "that is not {word}",
]


@pytest.fixture(scope="module")
def model():
    folder = installed(SENTENCE_MODEL)
    if folder is None:
        pytest.skip("needs the model: voicegame models download")
    return SentenceModel(folder)


@pytest.mark.parametrize("name", RECIPES)
def test_each_head_was_trained_on_its_present_examples(name):
    present = digest(RECIPES[name].read_examples())
    assert Head.load(name).examples_digest == present, f"retrain: python -m scripts.train_meaning {name}"


def test_every_command_without_a_free_slot_has_examples():
    assert set(read_examples()) == {command.name for command in COMMANDS} | {ANSWER, TALK}


def test_the_sentences_tried_here_are_not_examples():
    examples = {plain(phrase) for lines in read_examples().values() for line in lines for phrase in expand(line)}
    tried = [*(text for text, _ in WORDINGS), *REMARKS, *OFFERS, *MENTIONS]
    assert [text for text in tried if plain(text) in examples] == []


@pytest.mark.parametrize(("text", "name"), WORDINGS)
def test_new_wordings_are_understood_and_opposites_kept_apart(model, text, name):
    assert model.guess(text, COMMANDS, PLAYERS).name == name


@pytest.mark.parametrize("text", [*REMARKS, "", "?!", "李明", pytest.param("la " * 5000, id="endless")])
def test_talk_and_negated_commands_mean_nothing(model, text):
    assert model.guess(text, COMMANDS, PLAYERS) is None


def test_a_command_that_is_not_possible_does_not_become_its_neighbour(model):
    assert model.guess("a touch louder, would you", [adjustments.QUIETER, adjustments.FASTER, commands.REPEAT]) is None


def test_a_command_that_is_not_possible_becomes_its_near_synonym(model):
    assert model.guess("these cards are much too fast", [adjustments.SLOWER, adjustments.FASTER]).name == "slower"


def test_of_two_readings_the_possible_one_is_preferred():
    assert likeliest({"flip": 0.6, "pass": 0.35, TALK: 0.05}, [Command("pass")]).name == "pass"


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("Mary Jo really must get home", "Mary-Jo"),
        ("read me ZOË’s cards, not Ann's", "Zoë"),
        ("Annie wants to play with us", None),
    ],
)
def test_the_first_seated_player_in_a_sentence_is_picked_out(model, text, player):
    assert Reader(tuple(COMMANDS), PLAYERS, model).guess(text).player == player


@pytest.mark.parametrize("text", OFFERS)
def test_a_word_in_a_wrapping_is_offered(model, text):
    assert model.offers_word(text) > 0.5


@pytest.mark.parametrize("text", MENTIONS)
def test_a_word_in_passing_is_not_offered(model, text):
    assert model.offers_word(text) < 0.5


def test_a_damaged_model_is_reported_with_its_cure(tmp_path):
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(Problem, match="voicegame models download"):
        SentenceModel(tmp_path)
