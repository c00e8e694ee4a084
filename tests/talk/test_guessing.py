import pytest

from voicegame.talk.guessing import guess_command
from voicegame.talk.intent_sets import GAME_INTENTS
from voicegame.talk.phrases import Intent

IN_A_TURN = GAME_INTENTS | {Intent.PASS, Intent.HINT, Intent.ACCEPT}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("hold on, the soup is boiling over", "pause"),
        ("hold on I left the tap running", "pause"),
        ("my mind is mush today so skip me", "pass"),
        ("count it she tried so hard", "accept"),
    ],
)
def test_a_known_phrase_with_a_reason_beside_it_is_a_guess_at_that_command(sentences, text, name):
    command = guess_command(sentences, text, IN_A_TURN)
    assert command.name == name
    assert command.is_guess


@pytest.mark.parametrize(
    "text", ["I failed the test, but my sister will pass", "no, I won't pass", "pass the gravy, Ann"]
)
def test_a_known_phrase_inside_a_remark_is_no_command(sentences, text):
    assert guess_command(sentences, text, IN_A_TURN, ["Ann"]) is None
