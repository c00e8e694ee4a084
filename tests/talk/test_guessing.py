import pytest

from voicegame.games.chain import commands as chain_commands
from voicegame.talk import commands
from voicegame.talk.commands import IN_ANY_GAME
from voicegame.talk.reading import Reader

IN_A_TURN = (*IN_ANY_GAME, chain_commands.PASS, chain_commands.HINT, commands.ACCEPT)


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
    command = Reader(IN_A_TURN, (), sentences).guess(text)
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
    assert Reader(IN_A_TURN, ["Ann"], sentences).guess(text) is None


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
    command = Reader((*IN_ANY_GAME, commands.CREDIT), ["Ann", "Cy"], sentences).guess(text)
    assert (command.name, command.player) == ("credit", player)
