"""Lightning reminders, and play without Lightning cards or without letters."""

import json

import pytest

SEASIDE = ["crab", "bucket", "lighthouse", "seagull", "deckchair", "pier"]


def reminder(table):
    return table.lines[-2]


def test_before_a_lightning_round_each_person_hears_a_card_in_as_few_words_as_will_do(table):
    table.deal(
        ann=["lightning space", "animals", "toys"], bob=["tools", "colors"], cy=["food", "animals"], di=["tools"]
    )
    table.say("Mars")
    assert reminder(table) == "Ann and Cy, animals. Bob and Di, tools." and table.last_line.startswith("Anyone, S")


def test_a_card_that_everyone_holds_is_named_once(table):
    table.deal(ann=["lightning space", "food"], bob=["tools", "food"], cy=["food"])
    table.say("Mars")
    assert reminder(table) == "Everyone, food."


def test_the_card_named_has_an_everyday_answer_even_if_another_is_shared(table):
    table.deal(ann=["lightning animals", "colors", "music"], bob=["colors", "toys"])
    table.say("fox")
    assert "Ann, music." in reminder(table)


def test_computers_need_no_reminder_and_read_hands_gets_the_whole_hand(table):
    table.set("Ann", read_hands=True)
    table.deal(ann=["lightning space", "food", "toys"], bob=["tools"], robo=["jobs"], bots=["robo"])
    table.say("Mars")
    assert table.has_said("Ann has food, toys.") and reminder(table) == "Bob, tools."


def test_no_lightning_makes_the_cards_ordinary_at_once_and_is_kept(table):
    table.deal(ann=["lightning space", "food"], bob=["tools", "toys"])
    table.say("no lightning", "Mars")
    assert table.logged("turn", "player")[-1] == "Bob" and table.logged("played", "lightning") == [False]
    assert "lightning = false" in table.settings.path.read_text("utf-8")


def test_no_lightning_closes_a_round_that_is_open(table):
    table.deal(ann=["lightning space", "food"], bob=["tools", "toys"])
    table.say("Mars", "no more lightning")
    assert table.logged("turn", "player")[-2:] == [None, "Bob"]


def test_with_letters_off_any_unused_word_counts_and_the_timer_runs(table):
    table.set(letters=False)
    table.deal(ann=["animals", "food"], bob=["animals", "toys"])
    table.say("cat", "cat", "zebra", "wait 21")
    assert table.logged("played", "word") == ["cat", "zebra"] and table.logged("refused", "reason") == ["used"]
    assert set(table.logged("turn", "letter")) == {None} and table.logged("drew", "player") == ["Ann"]


def test_a_letter_that_no_hand_has_an_everyday_answer_to_can_be_changed_at_once(table):
    table.deal(ann=["animals", "colors"], bob=["drinks", "sports"])
    table.say("fox")
    assert table.has_said("You can say: new letter.")
    table.say("new letter", "tea")
    assert table.logged("played", "word") == ["fox", "tea"] and not table.logged("drew")


@pytest.mark.parametrize("mode", ["classic", "knockout", "together"])
def test_a_short_list_is_played_without_letters_until_it_is_used_up(run, home, tmp_path, mode):
    (home / "lists").mkdir()
    (home / "lists" / "seaside.txt").write_text("\n".join(SEASIDE), "utf-8")
    log, flags = tmp_path / "log.jsonl", f"--mode {mode} --players Ann,Bob --categories seaside --lightning off"
    said = run(f"play chain --typed {flags} --log", log, given="\n".join(SEASIDE)).out
    events = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    assert [each["word"] for each in events if each["event"] == "played"] == SEASIDE
    assert {each["letter"] for each in events if each["event"] == "turn"} == {None}
    assert "That's the whole list!" in said and any(each["event"] in ("won", "scored") for each in events)
