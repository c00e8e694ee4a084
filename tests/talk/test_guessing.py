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
        ("my mind is mush today skip my turn", "pass"),
        ("count it she tried so hard", "accept"),
    ],
)
def test_a_known_phrase_with_a_reason_beside_it_is_a_guess_at_that_command(sentences, text, name):
    command = guess_command(sentences, text, IN_A_TURN)
    assert command.name == name
    assert command.is_guess


@pytest.mark.parametrize(
    "text",
    [
        "I failed the test, but my sister will pass",
        "no, I won't pass",
        "pass the gravy, Ann",
        "I would never skip my turn",
    ],
)
def test_a_known_phrase_inside_a_remark_is_no_command(sentences, text):
    assert guess_command(sentences, text, IN_A_TURN, ["Ann"]) is None


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("it wasn't Ann who did that, it was Cy", "Cy"),
        ("Ann never slapped, that was Cy", "Cy"),
        ("that was Cy's word, not Ann's", "Cy"),
        ("that wasn't Ann that was me", None),
    ],
)
def test_credit_goes_to_the_player_who_is_not_ruled_out(sentences, text, player):
    command = guess_command(sentences, text, GAME_INTENTS | {Intent.CREDIT}, ["Ann", "Cy"])
    assert (command.name, command.player) == ("credit", player)
