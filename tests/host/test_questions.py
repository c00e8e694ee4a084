import pytest

from voicegame.hearing.heard import Candidate, Heard
from voicegame.talk import commands
from voicegame.talk.menu import Menu, means

MENU = Menu((commands.PAUSE,), choices={"Ann": "Ann", "Bob": "Bob"}, shown=("pause",))


def test_the_recogniser_listens_hardest_for_what_is_offered():
    weights = MENU.expectation.phrases
    assert weights["pause"] == weights["Ann"] > weights["hold on"] > 0
    assert "undo" not in weights


def test_a_doubtful_transcript_or_the_end_of_a_sentence_is_no_command():
    assert means(MENU.meaning(Heard(0, 1, "Um, pause please.", 0.8)), commands.PAUSE)
    assert MENU.meaning(Heard(0, 1, "Pause.", 0.1)) is None
    assert MENU.meaning(Heard(0, 1, "Um, pause.", 0.8, amid_talk=True)) is None


@pytest.mark.parametrize(
    ("text", "choice"), [("That was Bob!", "Bob"), ("it wasn't Bob", None), ("Ann or Bob", None), ("Bobbin", None)]
)
def test_a_choice_is_found_in_a_short_plain_reply(text, choice):
    assert MENU.meaning(Heard(0, 1, text)) == choice


def test_wordings_of_one_command_share_their_confidence():
    split = Heard(0, 1, "Paws.", 0.1, (Candidate("pause", 0.45), Candidate("hold on", 0.3)))
    torn = Heard(0, 1, "Paws.", 0.1, (Candidate("pause", 0.45), Candidate("Bob", 0.3)))
    assert means(MENU.meaning(split), commands.PAUSE) and MENU.meaning(torn) is None


class TestAnUnsureReply:
    @pytest.fixture
    def asked(self, talking):
        talking.deal(ann=["space", "food"], bob=["toys"])
        talking.say("end the game")
        talking.say("yes", sure=False)
        return talking

    def test_is_asked_for_again_at_once(self, asked):
        assert asked.last_line == "Sorry, once more?" and not asked.logged("won")

    def test_counts_when_it_comes_twice(self, asked):
        asked.say("yes", sure=False)
        assert asked.logged("won", "player") == ["Bob"]

    def test_does_not_count_when_the_next_one_differs(self, asked):
        asked.say("no", sure=False)
        assert not asked.logged("won") and asked.lines.count("Sorry, once more?") == 1
