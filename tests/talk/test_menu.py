from voicegame.talk.menu import Menu
from voicegame.talk.phrases import Intent


def test_what_the_host_offers_is_listened_for_most_but_for_yes_and_no():
    expectation = Menu({Intent.QUIT, Intent.YES}, shown=("goodnight", "yes", "no such reply")).expectation
    assert list(expectation.answers) == ["goodnight"]
    assert expectation.phrases["goodnight"] > 5 * expectation.phrases["goodbye"]
