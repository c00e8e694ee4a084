import pytest

from tests.support.table import Table

WRAPPED = [
    "Ooh, I know, tiger",
    "can I have tiger for animals",
    "turtle, no wait, tiger",
    "turtle no wait tiger",
    "t- t- tiger",
    "ti-ti-tiger",
    "tuh tuh tiger",
    "T for tiger",
    "fine, tiger",
    "uhh tiger",
    "okay then tiger",
    "tiger, final answer",
    "not turtle, tiger",
    "not tapir tiger",
    "I didn't mean tapir I meant tiger",
    "cat, so that's T, tiger",
    "I don't know, tiger",
    "does tiger count?",
    "um, food, toys, animals, tiger",
    "I'm gonna use my animal card and say tiger",
]
TALK = [
    "We saw a tiger at the zoo once",
    "my brother had a turtle",
    "do you want some toast",
    "don't say tiger",
    "it isn't tiger",
]


@pytest.fixture(params=["with the sentence model", "without it"])
def table(request, tmp_path):
    sentences = request.getfixturevalue("sentences") if request.param.startswith("with ") else None
    table = Table(tmp_path, sentences=sentences)
    table.deal(ann=["animals", "space"], bob=["animals", "food", "toys"], cy=["tools", "weather"])
    table.say("cat")
    yield table
    table.close()


@pytest.mark.parametrize("sentence", WRAPPED)
def test_a_wrapped_word_is_played(table, sentence):
    table.say(sentence)
    assert table.logged("played", "word") == ["cat", "tiger"]


@pytest.mark.parametrize("sentence", TALK)
def test_talk_with_a_legal_word_in_it_plays_nothing(table, sentence):
    table.say(sentence)
    assert table.logged("played", "word") == ["cat"]
    assert not table.logged("refused")


@pytest.mark.parametrize("table", ["with the sentence model"], indirect=True)
@pytest.mark.parametrize(
    "sentence",
    ["oh my brain is so slow today tiger", "tiger woohoo", "tiger and now I have two left", "behold a tiger"],
)
def test_the_model_finds_a_word_that_no_comma_sets_apart(table, sentence):
    table.say(sentence)
    assert table.logged("played", "word") == ["cat", "tiger"]


def test_the_word_that_replaces_another_is_judged_even_if_it_is_wrong(table):
    table.say("tiger, no wait, banana")
    assert table.logged("refused", "word") == ["banana"]


def test_an_unknown_compound_is_not_played_as_its_first_half(table):
    table.say("tiger wobbler")
    assert table.logged("refused", "word") == ["tiger wobbler"]


def test_a_wrapping_is_not_taught(table):
    table.say("um, trindle, final answer", "accept it", "toys")
    assert table.logged("played", "word") == ["cat", "trindle"]
    assert table.party.lexicon.judge("trindle", cards=["toys"]).ok


@pytest.mark.parametrize("table", ["with the sentence model"], indirect=True)
def test_of_two_legal_words_the_one_that_is_offered_is_played(table):
    table.say("yesterday I won with turtle so today I'll say tiger")
    assert table.logged("played", "word") == ["cat", "tiger"]


@pytest.mark.parametrize("table", ["with the sentence model"], indirect=True)
@pytest.mark.parametrize(
    "sentence", ["I'm not a huge fan of tuna", "has anyone had tiger yet", "oh the tap is dripping"]
)
def test_a_remark_or_a_question_about_a_word_is_no_try(table, sentence):
    table.say(sentence)
    assert table.logged("played", "word") == ["cat"]
    assert not table.logged("refused")
