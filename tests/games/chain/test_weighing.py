from dataclasses import replace

import pytest

from voicegame.games.chain import commands as chain_commands
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.talk import commands
from voicegame.talk.answers import Kind, Turn, read_answer
from voicegame.talk.expecting import expectation_for
from voicegame.talk.sureness import choose, confidence
from voicegame.talk.weighing import weigh
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon
from voicegame.words.wordlist import Tier, WordList


def turn(letter="S", cards=("transportation", "animals"), **rest):
    return Turn(Lexicon.load(), cards, letter, players=("Ann", "Siobhan"), **{"commands": IN_A_TURN} | rest)


def free_for_all():
    return turn(hands={"Ann": ("transportation",), "Siobhan": ("animals", "transportation")})


def heard(text, share=0.0, candidates=None, **rest):
    return Heard(0, 0.6, text, share, tuple(Candidate(*each) for each in (candidates or {}).items()), **rest)


def outcome(*arguments):
    verdict = weigh(*arguments)
    return verdict.kind, verdict.word


def test_commoner_words_are_expected_more_and_illegal_ones_far_less():
    phrases = expectation_for(turn()).phrases
    assert phrases["snake"] > phrases["snakes"] > 0
    assert phrases["snake"] > 10 * phrases["stoat"]
    assert phrases["snake"] > 10 * max(phrases["shirt"], phrases["dog"])
    assert {"pass", "um, snake", "animals, snake", "Siobhan"} <= phrases.keys()


def test_every_way_of_saying_a_word_that_is_expected_is_understood():
    now = free_for_all()
    ways = [phrase for phrase in expectation_for(now).phrases if "squirrel" in phrase.replace(",", "").split()]
    ways = [way for way in ways if not way.endswith(" squirrel") or "," in way or way.startswith(("a ", "how", "I "))]
    assert {"Siobhan, squirrel", "squirrel, Siobhan", "how about squirrel"} <= set(ways)
    assert [way for way in ways if read_answer(way, now).kind is not Kind.ACCEPTED] == ["I said squirrel"]


def test_a_used_word_is_still_listened_for_but_less():
    assert 0 < expectation_for(turn(used=("snake",))).phrases["snake"] < expectation_for(turn()).phrases["snake"]


def test_a_letter_with_no_legal_word_still_expects_the_commands_most():
    phrases = expectation_for(turn("X", ("weather",))).phrases
    assert phrases["pass"] > phrases["rain"]


@pytest.mark.parametrize(
    ("share", "expected"),
    [(0.95, (Kind.ACCEPTED, "ship")), (0.35, (Kind.ASK, "ship")), (0.02, (Kind.MISSED, None))],
)
def test_sure_is_accepted_doubtful_is_asked_and_unlikely_is_missed(share, expected):
    assert outcome(heard("Shup", 0.02, {"ship": share}), turn()) == expected


def test_two_legal_words_that_sound_alike_make_a_question():
    assert outcome(heard("Ship", 0.52, {"ship": 0.52, "sheep": 0.47}), turn()) == (Kind.ASK, "ship")


def test_two_legal_words_that_sound_the_same_make_no_question():
    split = heard("Sail", 0.5, {"sail": 0.5, "sale": 0.45})
    lexicon = Lexicon.load([WordList("odds", [(Tier.COMMON, ["sail", "sale"])])])
    assert outcome(split, Turn(lexicon, ("odds",), "S", commands=IN_A_TURN)) == (Kind.ACCEPTED, "sail")


def test_ways_of_saying_one_word_add_up():
    assert outcome(heard("Ships", 0.4, {"ships": 0.4, "ship": 0.3, "a ship": 0.25}), turn()) == (Kind.ACCEPTED, "ship")


@pytest.mark.parametrize(
    ("word", "reason"),
    [("tiger", Reason.LETTER), ("shirt", Reason.CATEGORY), ("snake", Reason.USED), ("solitude", Reason.UNKNOWN)],
)
def test_a_clear_illegal_word_is_refused_with_its_reason_and_an_unclear_one_is_not(word, reason):
    assert weigh(heard(word, 0.9), turn(used=("snake",))).reason is reason
    assert weigh(heard(word, 0.1), turn(used=("snake",))).kind is Kind.MISSED


def test_a_legal_homophone_counts():
    assert outcome(heard("Night", 0.6), turn("K", ("jobs", "toys"))) == (Kind.ACCEPTED, "knight")


def test_a_near_spelling_is_only_asked_about():
    assert outcome(heard("Submareen", 0.9), turn())[0] is not Kind.ACCEPTED
    assert outcome(heard("Submarin", 0.9), turn()) == (Kind.ASK, "submarine")


@pytest.mark.parametrize("text", ["Wow!", "So we took the ship to Spain.", "Siobhan", "Did you pass the exam?"])
def test_talk_passes_in_silence(text):
    assert weigh(heard(text, 0.95), turn()).kind is Kind.IGNORED


@pytest.mark.parametrize(("no_speech", "kind"), [(0.9, Kind.IGNORED), (0.02, Kind.MISSED)])
def test_a_sound_without_a_transcript_is_a_missed_try_unless_it_was_a_noise(no_speech, kind):
    assert weigh(heard("", no_speech=no_speech), turn()).kind is kind


def test_a_sentence_that_could_not_be_made_out_passes_in_silence():
    assert weigh(replace(heard("and then he went over to them", 0.2), end=2.0), turn()).kind is Kind.IGNORED


def test_a_clear_remark_is_not_asked_about_for_sounding_like_an_answer():
    assert weigh(heard("Sure", 0.9, {"sure": 0.9, "shark": 0.09}), turn()).kind is Kind.IGNORED


def test_an_oath_is_not_taken_for_the_answer_that_it_sounds_like():
    oath = "ship"[:3] + "t"
    assert weigh(heard(oath, 0.1, {"ship": 0.85}), turn()).kind is Kind.IGNORED


def test_a_name_that_the_recogniser_cannot_spell_is_found_by_its_sound():
    lexicon = Lexicon.load([WordList("monsters", [(Tier.COMMON, ["Sallee"])])])
    own = Turn(lexicon, ("monsters",), "S", commands=IN_A_TURN)
    assert outcome(heard("Sally", 0.9, {"Sally": 0.9}), own) == (Kind.ACCEPTED, "Sallee")
    assert outcome(heard("Sam", 0.9, {"Sam": 0.9}), own) == (Kind.REFUSED, "Sam")


def test_such_a_name_loses_nothing_because_its_spelling_was_expected_as_a_wrong_word():
    own = Turn(
        Lexicon.load([WordList("monsters", [(Tier.COMMON, ["Sallee"])])]), ("monsters",), "S", commands=IN_A_TURN
    )
    assert outcome(heard("Sally", 0.4, {"Sally": 0.4}), own) == outcome(heard("Sally", 0.4), own)
    assert outcome(heard("Sally", 0.4), own) == (Kind.ACCEPTED, "Sallee")


def test_transcripts_that_wrap_one_answer_add_up():
    others = (Candidate("oh I know, ship", 0.3), Candidate("ooh I know, ships", 0.2))
    assert outcome(heard("ooh I know, ship", 0.4, others=others), turn()) == (Kind.ACCEPTED, "ship")


def test_a_command_that_costs_a_card_needs_more_than_one_that_only_asks():
    assert weigh(heard("Pass", 0.62, {"pass": 0.62}), turn()).kind is Kind.MISSED
    assert weigh(heard("Parts", 0.2, {"pass": 0.65}), turn()).kind is Kind.MISSED
    assert weigh(heard("Pass", 0.95, {"pass": 0.95}), turn()).request.command is chain_commands.PASS
    assert weigh(heard("Repeat", 0.62, {"repeat": 0.62}), turn()).request.command is commands.REPEAT


def test_the_end_of_a_sentence_is_never_refused_and_accepted_only_when_very_sure():
    assert weigh(heard("Tiger", 0.99, amid_talk=True), turn()).kind is not Kind.REFUSED
    assert weigh(heard("Ship", 0.8, {"ship": 0.8}, amid_talk=True), turn()).kind is Kind.ASK
    assert weigh(heard("Ship", 0.98, {"ship": 0.98}, amid_talk=True), turn()).kind is Kind.ACCEPTED


@pytest.mark.parametrize("text", ["Ha ha ha, ship.", "That was a close one. Ship!"])
def test_an_answer_run_together_with_a_laugh_or_remark_is_asked_about(text):
    assert outcome(heard(text, 0.1), turn()) == (Kind.ASK, "ship")


def test_a_doubted_word_said_again_is_accepted():
    doubtful = heard("Shup", 0.1, {"ship": 0.5})
    assert outcome(doubtful, turn(), doubtful) == (Kind.ACCEPTED, "ship")


def test_an_earlier_try_does_not_override_a_change_of_word():
    earlier = heard("Ship", 0.6, {"ship": 0.6})
    assert outcome(heard("Snake", 0.9, {"snake": 0.9, "ship": 0.01}), turn(), earlier) == (Kind.ACCEPTED, "snake")
    assert outcome(heard("Sheep", 0.5, {"sheep": 0.4, "ship": 0.35}), turn(), earlier)[0] is Kind.ASK


def test_a_sure_word_with_a_doubtful_name_is_accepted_without_the_name():
    sure = weigh(heard("Ann, ship", 0.95, {"Ann, ship": 0.95}), free_for_all())
    unsure = weigh(heard("And ship", 0.0, {"Ann, ship": 0.5, "Siobhan, ship": 0.45}), free_for_all())
    assert (sure.kind, sure.player) == (Kind.ACCEPTED, "Ann")
    assert (unsure.kind, unsure.player) == (Kind.ACCEPTED, None)


def test_typed_text_is_taken_as_it_stands():
    assert outcome(heard("submarin", 1.0, typed=True), turn()) == (Kind.ACCEPTED, "submarine")


def test_choose_gives_only_what_was_surely_said():
    question = Expectation({"yes": 1, "no": 1})
    assert choose(heard("Yes.", 0.9, {"yes": 0.9}), question) == "yes"
    assert choose(heard("NO!", 1.0, typed=True), question) == "no"
    assert choose(heard("Yet", 0.5, {"yes": 0.4}), question) is None
    assert choose(heard("I have no idea", 0.9), question) is None
    assert choose(heard("Ship", 0.9, {"ship": 0.9}), question) is None


@pytest.mark.parametrize(("letter", "kind"), [("Z", Kind.ACCEPTED), ("S", Kind.REFUSED), (None, Kind.ACCEPTED)])
def test_zeppelin_is_a_word_like_any_other(letter, kind):
    assert weigh(heard("Zeppelin.", 0.9, {"zeppelin": 0.9}), turn(letter)).kind is kind


@pytest.mark.parametrize("change", [{"text": "so it is"}, {"end": 1.6}, {"amid_talk": True}])
def test_a_word_is_less_sure_the_less_it_looks_like_an_answer(change):
    plain = heard("Chip", 0.1, {"ship": 0.6})
    assert confidence(0.6, replace(plain, **change), is_borne_out=False) < confidence(0.6, plain, is_borne_out=False)


def test_a_faint_guess_is_offered_only_for_what_looks_like_an_answer():
    faint = heard("Chip", 0.1, {"ship": 0.3})
    assert outcome(faint, turn()) == (Kind.ASK, "ship")
    assert weigh(replace(faint, text="so it is", amid_talk=True, after_talk=True), turn()).kind is Kind.IGNORED


def test_a_doubtful_answer_inside_a_sentence_is_asked_about():
    sentence = heard("how about snake", 0.4, {"how about snake": 0.4}, others=(Candidate("how about that", 0.5),))
    assert outcome(sentence, turn()) == (Kind.ASK, "snake")


def test_remarks_on_the_letter_are_listened_for_unless_they_sound_like_an_answer():
    phrases = expectation_for(turn("D")).phrases
    assert phrases["deer"] > phrases["definitely"] > 0
    assert "dear" not in phrases and "wow" not in phrases
