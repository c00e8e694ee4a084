"""Knockout and Together."""

import json
from datetime import date, timedelta

import pytest

from tests.support.table import Table, a_right_word
from voicegame.games.chain import dealing
from voicegame.games.chain.hints import everyday_words
from voicegame.words.spelling import key


def answer(table, times=1):
    for _ in range(times):
        table.say(a_right_word(table))


def category(table):
    return next(iter(table.logged("turn", "hands")[-1].values()))[0]


def turn(table):
    latest = table.logged("turn")[-1]
    return latest["player"], latest["letter"], category(table)


@pytest.fixture
def knockout(table):
    table.play("knockout", "Ann", "Bob", "Cy")
    return table


@pytest.fixture
def together(table):
    table.play("together")
    return table


class TestKnockout:
    def test_everyone_holds_the_one_category_and_a_prompt_is_a_name_and_a_letter(self, knockout):
        first = category(knockout)
        assert knockout.last_line.startswith(f"{first.capitalize()}! Ann, ")
        answer(knockout)
        assert knockout.logged("turn", "hands")[-1] == {name: [first] for name in ("Ann", "Bob", "Cy")}
        assert knockout.last_line.endswith(f"Bob, {turn(knockout)[1]}.") and first not in knockout.last_line.lower()

    def test_the_timer_shrinks_each_lap_from_ten_seconds_to_three(self, table):
        table.play("knockout", "Ann", "Bob")
        timers = []
        for _ in range(10):
            timers.append(table.view.seconds_total)
            answer(table, 2)
        assert timers == [10, 9, 8, 7, 6, 5, 4, 3, 3, 3]

    @pytest.mark.parametrize("miss", ["pass", "wait 10.5"])
    def test_a_miss_costs_a_life_and_brings_a_new_category(self, knockout, miss):
        before = category(knockout)
        knockout.say(miss)
        assert [(lost["player"], lost["left"]) for lost in knockout.logged("life_lost")] == [("Ann", 2)]
        assert turn(knockout)[0] == "Bob" and category(knockout) != before and not knockout.logged("drew")
        assert [seat.lives for seat in knockout.view.seats] == [2, 3, 3]

    def test_a_table_of_five_has_two_lives_each(self, table):
        table.play("knockout", "Ann", "Bob", "Cy", "Di", "Ed")
        assert {seat.lives for seat in table.view.seats} == {2}

    def test_whoever_is_out_is_passed_over_and_plays_the_rematch(self, knockout):
        for _ in range(3):
            knockout.say("pass")
            answer(knockout, 2)
        assert turn(knockout)[0] == "Bob" and knockout.view.seats[0].is_out
        knockout.say(*["pass"] * 5)
        assert knockout.logged("won", "player") == ["Cy"]
        knockout.say("rematch")
        assert [seat.lives for seat in knockout.view.seats] == [3, 3, 3] and turn(knockout)[0] == "Bob"

    def test_levels_scale_the_timer_and_a_timer_of_ones_own_outranks_it(self, table):
        table.set("Ann", level="easy")
        table.set("Bob", level="hard", turn_seconds=30)
        table.play("knockout", "Ann", "Bob")
        table.wait(17)
        answer(table)
        table.wait(29)
        assert not table.logged("life_lost")
        answer(table)
        table.wait(16)
        assert table.logged("life_lost", "player") == ["Ann"]

    def test_a_timer_for_everyone_holds_here_too(self, knockout):
        knockout.say("give everyone thirty seconds", "wait 25")
        assert not knockout.logged("life_lost")

    def test_undo_gives_back_the_life_the_category_and_the_letter(self, knockout):
        answer(knockout)
        before = turn(knockout)
        knockout.say("pass", "undo")
        assert turn(knockout) == before and [seat.lives for seat in knockout.view.seats] == [3, 3, 3]
        assert before[2].capitalize() in knockout.last_line

    def test_a_refused_word_can_be_accepted_after_the_life_is_lost(self, knockout):
        word = f"{turn(knockout)[1].lower()}ozzlewump"
        knockout.say(word, "wait 11", "accept it")
        assert knockout.logged("played", "word") == [word] and [seat.lives for seat in knockout.view.seats] == [3, 3, 3]

    def test_the_category_can_be_asked_for(self, knockout):
        knockout.say("what's the category?")
        assert knockout.last_line == f"{category(knockout).capitalize()}."

    def test_the_table_can_switch_to_another_way(self, knockout):
        knockout.say("let's play classic", "start over", "yes")
        assert knockout.view.title == "Word Chain" and len(knockout.view.hand) == 7

    def test_without_letters_too_an_undo_comes_back_to_the_same_category(self, table):
        table.set(letters=False)
        table.play("knockout", "Ann", "Bob")
        table.say("pass")
        before = turn(table)
        answer(table)
        table.say("undo")
        assert turn(table) == before

    def test_a_hint_is_for_the_category_in_play(self, knockout):
        knockout.say("hint")
        assert knockout.last_line.startswith(f"Try {category(knockout)}: ")

    def test_ended_early_the_most_lives_win(self, knockout):
        knockout.say("pass", "pass", "end the game", "yes")
        assert knockout.has_said("The most lives win.") and knockout.logged("won", "player") == ["Cy"]

    def test_a_word_begun_in_time_costs_no_life_however_slow_the_host(self, talking):
        talking.play("knockout", "Ann", "Bob")
        talking.start_saying(a_right_word(talking), after=9.5, takes=4)
        talking.wait_for("played")
        assert not talking.logged("life_lost")

    def test_computers_play_it_out_among_themselves(self, table):
        table.play("knockout", bots=3)
        assert len(table.logged("won")) == 1 and table.logged("played") and len(table.logged("life_lost")) >= 6

    def test_nobody_has_to_sit_through_the_computers_ending(self, table):
        table.set(bot_level="hard")
        table.play("knockout", "Ann", bots=2)
        table.say("pass", "pass", "pass")
        assert table.logged("life_lost", "player")[-1] == "Ann" and table.logged("won")


class TestTogether:
    def test_needs_no_names_and_ends_with_a_score_and_no_winner(self, together):
        answer(together, 3)
        together.wait(121)
        assert together.logged("turn", "player") == [None] * 4 and not together.logged("won")
        assert [(each["words"], each["record"]) for each in together.logged("scored")] == [(3, True)]
        assert not together.party.score.wins

    def test_the_screen_keeps_the_count_beside_the_record_once_it_is_over(self, together):
        answer(together, 2)
        together.say("end the game", "yes", "rematch")
        answer(together, 3)
        together.say("end the game", "yes")
        assert (together.view.mood, together.view.count, together.view.record) == ("win", 3, 2)

    def test_with_names_nobody_is_asked_who_spoke(self, table):
        table.play("together", "Ann", "Bob")
        answer(table, 2)
        assert table.logged("played", "player") == [None, None] and not table.logged("asked")

    def test_one_clock_runs_through_the_turns_and_a_pass_costs_five_seconds(self, together):
        together.wait(30)
        answer(together)
        letter = turn(together)[1]
        together.say("wait 20", "pass")
        assert together.view.seconds_left == 65 and turn(together)[1] != letter
        together.say("undo")
        assert together.view.seconds_left == 90 and turn(together)[1] == letter

    def test_the_hosts_talk_and_slowness_cost_no_time(self, talking):
        talking.play("together")
        talking.start_saying(a_right_word(talking), after=2, takes=5)
        talking.wait_for("turn")
        assert talking.view.seconds_left == 118

    def test_the_category_changes_every_five_words(self, together):
        seen = []
        for _ in range(11):
            seen.append(category(together))
            answer(together)
        assert seen == [seen[0]] * 5 + [seen[5]] * 5 + [seen[10]] and len(set(seen)) == 3

    def test_the_record_is_kept_and_must_be_beaten(self, together):
        for words in (2, 2, 3):
            answer(together, words)
            together.say("wait 120", "rematch")
        assert together.logged("scored", "record") == [True, False, True]
        assert (together.view.count, together.view.record) == (0, 3) and together.has_said("The record is three.")

    def test_an_easy_table_has_longer_and_a_record_of_its_own(self, table):
        table.set(level="easy")
        table.play("together")
        answer(table)
        table.wait(200)
        assert not table.logged("scored")
        table.wait(11)
        assert "in 210 seconds" in table.party.records.all[0].title

    def test_a_computer_helps_only_when_the_room_is_slow(self, table):
        table.play("together", "Ann", bots=1)
        table.wait(5)
        assert not table.logged("played")
        table.wait(60)
        assert set(table.logged("played", "player")) == set(table.party.table.bots)


def test_todays_chain_goes_by_the_date_and_counts_the_days_in_a_row(tmp_path_factory, home, monkeypatch):
    def play_on(day, folder, seed):
        class Then(date):
            @classmethod
            def today(cls):
                return date(2030, 2, 27) + timedelta(days=day)

        monkeypatch.setattr(dealing, "date", Then)
        table = Table(folder)
        table.party.deals.seed(seed)
        table.play("daily")
        answer(table, 6)
        table.wait(121)
        table.close()
        return [event["hands"] for event in table.logged("turn")], " ".join(table.lines)

    chains, said = zip(*(play_on(day, home, 1) for day in (0, 1, 1, 2, 4)), strict=True)
    assert chains[0] == play_on(0, tmp_path_factory.mktemp("other"), 2)[0] != chains[1]
    assert "two days in a row" in said[1] and "two days in a row" in said[2] and "three days in a row" in said[3]
    assert "in a row" not in said[0] + said[4]


@pytest.mark.parametrize("mode", ["knockout", "together"])
@pytest.mark.parametrize("topic", ["colors", "weather"])
def test_no_letter_is_set_with_fewer_than_three_everyday_words_left(table, mode, topic):
    table.party.categories = [topic]
    table.play(mode, "Ann", "Bob")
    for _ in range(25):
        letter, used = turn(table)[1], table.logged("played", "word")
        assert everyday_words(table.party.lexicon, topic, letter, used) == 3
        if used and letter != key(used[-1])[-1].upper():
            assert "step back" in table.last_line or "Not " in table.last_line
        answer(table)
    assert table.has_said("so I step back a letter")


def test_a_scarce_letter_gives_way_to_the_one_before_it(table):
    table.party.categories = ["animals"]
    table.play("together")
    table.say(f"{turn(table)[1].lower()}ozzlecx", "accept it")
    assert turn(table)[1] == "C" and "X is too hard" in table.last_line


@pytest.mark.parametrize("game", ["--mode knockout --players Ann,Bob", "--mode together", "--mode together --daily"])
def test_a_saved_game_goes_on_in_its_own_way(run, tmp_path, game):
    logs = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    assert run(f"play chain --typed {game} --log", logs[0], given="wait 3\npass\n").status == 0
    assert run("resume --typed --log", logs[1]).status == 0
    events = [[json.loads(line) for line in log.read_text("utf-8").splitlines()] for log in logs]
    before, after = ([each | {"t": 0} for each in log if each["event"] == "turn"] for log in events)
    assert len(before) == 2 and after == before[-1:]


@pytest.mark.parametrize("flags", ["chain --mode knockout --players Ann,Bob", "race --players Ann,Bob"])
def test_only_together_has_a_daily_chain(run, flags):
    result = run(f"play {flags} --daily --typed")
    assert result.status and "--mode together --daily" in result.error
