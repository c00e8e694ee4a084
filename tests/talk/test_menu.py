from voicegame.talk import commands
from voicegame.talk.menu import Menu


def test_what_the_host_offers_is_listened_for_most_but_for_yes_and_no():
    expectation = Menu((commands.QUIT, commands.YES), shown=("goodnight", "yes", "no such reply")).expectation
    assert list(expectation.answers) == ["goodnight"]
    assert expectation.phrases["goodnight"] > 5 * expectation.phrases["goodbye"]
