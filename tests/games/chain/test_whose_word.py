"""Whose word it was: by a name before a typed line, by the moment, and by the voice."""

import time
from dataclasses import replace

import pytest

from tests.support.table import TalkingTable, TerminalTable
from tests.support.voiceprints import People
from voicegame.hearing.voices.voice import UNKNOWN
from voicegame.screen.view import Entry

HAND = ["animals"] * 8 + ["lightning food"]


def plays(table):
    return [(record["player"], record["word"]) for record in table.logged("played")]


def questions(table):
    return [record["word"] for record in table.logged("asked") if record["reason"] == "who"]


@pytest.fixture
def bobs_turn(table):
    """On T."""
    table.deal(ann=HAND, bob=HAND, cy=[*HAND, "tools"])
    table.say("Ann: cat")
    return table


class TestAnotherVoice:
    def test_a_players_own_and_an_unnamed_line_are_played_at_once(self, bobs_turn):
        bobs_turn.say("bob:tiger", "rat")
        assert plays(bobs_turn)[1:] == [("Bob", "tiger"), ("Cy", "rat")] and not questions(bobs_turn)

    @pytest.mark.parametrize(
        "reply", ["yes", "Cy: yes", "Bob", "me", "yes, that was me", "Bob: tiger", "tiger", "that was Bob", "accept it"]
    )
    def test_it_is_asked_about_and_played_on_a_yes(self, bobs_turn, reply):
        bobs_turn.say("Cy: tiger")
        assert bobs_turn.last_line == "Was that you, Bob?" and questions(bobs_turn) == ["tiger"]
        bobs_turn.say(reply)
        assert plays(bobs_turn)[1:] == [("Bob", "tiger")]

    @pytest.mark.parametrize(
        "reply",
        ["no", "Cy", "no, Cy", "no, that was Cy", "Cy: that was me", "that wasn't me", "nobody", "Cy: tiger", "wait 9"],
    )
    def test_otherwise_it_costs_neither_a_card_nor_the_word(self, bobs_turn, reply):
        bobs_turn.say("Cy: tiger", reply, "wait 9")
        assert plays(bobs_turn) == [("Ann", "cat")] and len(bobs_turn.hand("bob")) == len(HAND)
        bobs_turn.say("Bob: tiger")
        assert plays(bobs_turn)[1:] == [("Bob", "tiger")]

    def test_the_player_may_answer_with_a_word_of_their_own(self, bobs_turn):
        bobs_turn.say("Cy: tiger", "Bob: turtle")
        assert plays(bobs_turn)[1:] == [("Bob", "turtle")]

    def test_the_question_takes_none_of_the_players_time(self, bobs_turn):
        bobs_turn.say("wait 18", "Cy: tiger", "wait 3", "no", "wait 1", "Bob: turtle")
        assert plays(bobs_turn)[1:] == [("Bob", "turtle")] and not bobs_turn.logged("drew")

    @pytest.mark.parametrize("wish", ["helping is fine", "don't listen to who's talking"])
    @pytest.mark.parametrize("at_the_question", [True, False])
    def test_a_table_can_put_an_end_to_the_questions(self, bobs_turn, wish, at_the_question):
        bobs_turn.say(*(("Cy: tiger", wish) if at_the_question else (wish, "Cy: tiger")), "Ann: rat")
        assert plays(bobs_turn)[1:] == [("Bob", "tiger"), ("Cy", "rat")]
        assert len(questions(bobs_turn)) == at_the_question

    def test_the_host_gives_up_on_a_player_about_whom_it_keeps_being_wrong(self, table):
        table.deal(ann=HAND, bob=HAND)
        table.say("cat", "Ann: tiger", "yes", "rat", "Ann: toad", "yes", "dog", "Ann: goat", "Bob: turtle")
        assert plays(table)[-1] == ("Bob", "goat") and questions(table) == ["tiger", "toad", "turtle"]

    def test_nobody_passes_for_another_unasked(self, bobs_turn):
        bobs_turn.say("Cy: pass", "no")
        assert not bobs_turn.logged("drew")
        bobs_turn.say("Bob: pass")
        assert bobs_turn.logged("drew", "player") == ["Bob"]

    @pytest.mark.parametrize("objection", ["that wasn't me", "that was Cy", "Cy: that was me"])
    def test_a_stolen_word_is_undone_in_one_step(self, bobs_turn, objection):
        bobs_turn.say("tiger", objection)
        assert len(bobs_turn.hand("bob")) == len(HAND) and bobs_turn.logged("turn", "player")[-1] == "Bob"


class TestRequests:
    def test_me_is_the_speaker(self, bobs_turn):
        bobs_turn.say("Cy: make it easier for me")
        assert [bobs_turn.settings.of(name).level for name in ("Bob", "Cy")] == ["medium", "easy"]

    def test_my_cards_are_the_speakers(self, bobs_turn):
        bobs_turn.say("Cy: my cards")
        assert "Cy" in bobs_turn.last_line and "tools" in bobs_turn.last_line

    def test_the_speaker_leaves(self, bobs_turn):
        bobs_turn.say("Cy: I'm leaving")
        assert list(bobs_turn.game.seated) == ["Ann", "Bob"]


class TestLightning:
    def test_the_voice_gets_the_word_and_the_table_can_move_it(self, bobs_turn):
        bobs_turn.say("Bob: toast", "Ann: tiger")
        assert plays(bobs_turn)[-1] == ("Ann", "tiger") and not questions(bobs_turn)
        bobs_turn.say("that was Cy")
        assert plays(bobs_turn)[-1] == ("Cy", "tiger") and len(bobs_turn.hand("ann")) == len(HAND) - 1

    def test_that_was_bob_also_moves_a_winning_word(self, table):
        table.deal(ann=["lightning food", "animals", "animals"], bob=["animals"])
        table.say("toast", "Bob: tiger", "that was Ann")
        assert plays(table)[-1] == ("Ann", "tiger") and not table.game.winners

    def test_a_name_with_the_word_outranks_the_voice(self, bobs_turn):
        bobs_turn.say("Bob: toast", "Ann: Cy, tiger")
        assert plays(bobs_turn)[-1] == ("Cy", "tiger")

    def test_one_persons_name_is_not_joined_to_anothers_word(self, bobs_turn):
        bobs_turn.say("Bob: toast", "Cy: Cy", "Ann: tiger")
        assert plays(bobs_turn)[-1] == ("Ann", "tiger")

    def test_me_answers_who_said_it(self, bobs_turn):
        bobs_turn.say("Bob: toast", "tiger", "Cy: me")
        assert plays(bobs_turn)[-1] == ("Cy", "tiger") and questions(bobs_turn) == ["tiger"]


class TestLateWords:
    @pytest.mark.parametrize("reply", ["yes", "Bob", "that was Bob", "give it to him", "Bob: me"])
    def test_the_table_may_give_it_to_its_owner(self, bobs_turn, reply):
        bobs_turn.say("wait 26", "Bob: tiger")
        assert questions(bobs_turn) == ["tiger"] and len(plays(bobs_turn)) == 1
        bobs_turn.say(reply)
        assert plays(bobs_turn)[1:] == [("Bob", "tiger")] and len(bobs_turn.hand("bob")) == len(HAND) - 1

    def test_it_need_not_fit_the_next_hand(self, table):
        table.deal(ann=HAND, bob=HAND, cy=["tools"])
        table.say("cat", "wait 20", "Bob: tiger", "yes")
        assert plays(table)[1:] == [("Bob", "tiger")] and not table.logged("refused")

    @pytest.mark.parametrize(("reply", "played"), [("no", []), ("wait 9", []), ("that was Cy", [("Cy", "tiger")])])
    def test_or_else_the_draw_stands(self, bobs_turn, reply, played):
        bobs_turn.say("wait 20", "Bob: tiger", reply)
        assert plays(bobs_turn)[1:] == played and len(bobs_turn.hand("bob")) == len(HAND) + 1

    @pytest.mark.parametrize("line", ["tiger", "Cy: tiger"])
    def test_a_pipe_plays_the_next_players_line_at_once(self, bobs_turn, line):
        bobs_turn.say("wait 20", line)
        assert plays(bobs_turn)[1:] == [("Cy", "tiger")]

    def test_one_that_was_played_for_the_next_player_can_still_be_given_back(self, bobs_turn):
        bobs_turn.say("wait 20", "tiger", "that was Bob")
        assert plays(bobs_turn)[-1] == ("Bob", "tiger")
        assert [len(bobs_turn.hand(name)) for name in ("bob", "cy")] == [len(HAND) - 1, len(HAND) + 1]

    @pytest.mark.parametrize(("seconds", "asked"), [(0.1, ["tiger"]), (2.5, ["tiger"]), (3.5, [])])
    def test_three_seconds_after_a_time_out_are_in_doubt(self, talking, seconds, asked):
        talking.deal(ann=HAND, bob=HAND, cy=HAND)
        talking.say("cat")
        talking.wait_for("drew")
        talking.start_saying("tiger", after=seconds)
        talking.wait(seconds + 1.5)
        assert questions(talking) == asked and len(plays(talking)) == 2 - len(asked)

    def test_so_they_are_at_a_terminal(self, home):
        table = TerminalTable(home)
        table.deal(ann=HAND, bob=HAND, cy=HAND)
        for line, seconds in (("cat", 21), ("tiger", 0), ("yes", 0)):
            table.screen.typed.append(Entry(line, False, time.perf_counter()))
            table.skip(seconds)
            for _ in range(5):
                table.step()
        table.close()
        assert plays(table)[1:] == [("Bob", "tiger")] and len(table.hand("bob")) == len(HAND) - 1


class VoicedTable(TalkingTable):
    """Says "Bob: tiger" aloud, in a voice that only sounds like Bob's."""

    def start_saying(self, text, **manner):
        person, _, words = text.rpartition(": ")
        super().start_saying(words, **manner)
        at, heard = self.stage.coming.pop()
        self.stage.coming.append((at, replace(heard, voice=self.people.voice(person) if person else UNKNOWN)))


LAPS = ("cat", "tiger", "rat", "toad", "dog", "goat", "turtle", "eagle", "elephant")  # then it is Ann's turn, on T


def after_three_laps(home, voices=("Ann", "Bob", "Cy"), **flags):
    table = VoicedTable(home, **flags)
    table.people = People()
    table.deal(ann=HAND, bob=HAND, cy=[*HAND, "tools"])
    table.settle()
    table.say(*(f"{voice}: {word}" for voice, word in zip(voices * 3, LAPS, strict=True)))
    assert len(plays(table)) == len(LAPS)
    return table


class TestByEar:
    @pytest.fixture
    def known(self, home):
        return after_three_laps(home)

    def test_voices_are_learnt_from_the_words_that_stand(self, known):
        known.say("Bob: turkey")
        assert questions(known) == ["turkey"]
        known.say("Ann: turkey")
        assert plays(known)[-1] == ("Ann", "turkey")

    def test_with_voices_off_any_voice_plays(self, home):
        table = after_three_laps(home, voices=("Ann", "Bob", "Cy"))
        table.say("Cy: don't listen to who's talking", "Bob: turkey")
        assert plays(table)[-1] == ("Ann", "turkey") and not questions(table)

    def test_one_voice_may_play_for_everyone(self, home):
        table = after_three_laps(home, voices=("Dad",) * 3)
        table.say("Dad: toast", "Dad: turkey")
        assert questions(table) == ["turkey"]

    def test_a_shout_is_credited_by_name(self, known):
        known.say("Ann: toast", "Cy: turkey")
        assert plays(known)[-1] == ("Cy", "turkey") and not questions(known)

    def test_the_first_shout_is_offered_to_whoever_holds_a_card_for_it(self, home):
        table = VoicedTable(home)
        table.people = People()
        table.deal(ann=HAND, bob=HAND, cy=["tools", "tools"])
        table.settle()
        table.say("Ann: toast", "Cy: torch")
        assert table.last_line == "Who said torch? Was it Cy?"
        table.say("Cy: yes")
        assert plays(table)[-1] == ("Cy", "torch")

    def test_a_voice_alone_removes_nobody(self, known):
        known.say("Cy: I'm leaving")
        assert known.last_line == "Is Cy leaving?" and "Cy" in known.game.seated

    @pytest.mark.parametrize("said", ["turkey", "pass", "undo", "pause", "I said turkey", "no timer"])
    def test_a_stranger_does_nothing_without_a_question(self, known, said):
        moves = list(known.game.history.moves)
        known.say(f"The television: {said}")
        assert known.last_line.endswith("?")
        known.wait(10)
        assert list(known.game.history.moves) == moves and known.settings.table.turn_seconds == 20

    def test_only_the_players_own_wrong_word_is_refused_aloud(self, known):
        known.say("The television: zebra", "Bob: lion", "Ann: mouse")
        assert known.logged("refused", "word") == ["mouse"]

    def test_someone_with_a_cold_can_play_and_is_soon_left_alone(self, known):
        known.say("Hoarse Ann: turkey", "Hoarse Ann: yes", "Bob: yak", "Cy: koala")
        known.say("Hoarse Ann: ant", "Hoarse Ann: yes", "Bob: toucan", "Cy: newt", "Hoarse Ann: trout")
        assert plays(known)[-1] == ("Ann", "trout") and "trout" not in questions(known)

    def test_no_voice_reaches_the_disk(self, known, home):
        assert sum(file.stat().st_size for file in home.rglob("*") if file.is_file()) < 10_000
        assert "voice" not in "".join(file.read_text() for file in home.rglob("*.json"))
