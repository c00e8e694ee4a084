"""`voicegame hear`."""

import argparse
from functools import lru_cache
from pathlib import Path

from voicegame.audio.recordings import read_pieces
from voicegame.cli.choices import categories_of, chosen_lexicon, chosen_settings
from voicegame.cli.enrolled_voices import EnrolledVoices
from voicegame.cli.models import load_recogniser, load_sentence_model
from voicegame.cli.output import complain, input_lines, run_batch
from voicegame.errors import Problem
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.hearing.listener import hear_pieces
from voicegame.hearing.recogniser import Recogniser
from voicegame.talk.answers import IGNORED, Kind, Turn
from voicegame.talk.commands import REPLIES
from voicegame.talk.expecting import expectation_for
from voicegame.talk.weighing import in_reply_to, weigh

# A live turn goes on after a refusal or a question, so the utterance that got furthest speaks for a recording.
_FURTHEST_FIRST = (Kind.ACCEPTED, Kind.ASK, Kind.COMMAND, Kind.REFUSED, Kind.MISSED, Kind.IGNORED)


def run(arguments: argparse.Namespace) -> int:
    lexicon = chosen_lexicon(arguments)
    settings, problems = chosen_settings(arguments)
    for problem in problems:
        complain(str(problem))
    is_batch = arguments.files == ["-"]
    sentences = load_sentence_model()

    @lru_cache(maxsize=4)
    def turn_of(letter: str, cards: str) -> Turn:
        possible = IN_A_TURN if arguments.asked is None else (*IN_A_TURN, *REPLIES)
        return Turn(lexicon, categories_of(cards, lexicon), _letter(letter), commands=possible, sentences=sentences)

    if not is_batch:
        if arguments.cards is None:
            raise Problem("--cards is missing; give the hand, as in --cards animals,food.")
        turn_of(arguments.letter, arguments.cards)  # a bad flag is one error, not one for each file
    enrolled = EnrolledVoices(arguments.enrol) if arguments.enrol else None
    recogniser = load_recogniser(settings.table.engine, settings.table.model)

    def hear_file(file: str) -> dict[str, object]:
        return _hear(recogniser, file, turn_of(arguments.letter, arguments.cards), arguments.asked, enrolled)

    def hear_line(line: str) -> dict[str, object]:
        fields = line.split("\t")
        if len(fields) != 3:
            raise Problem(f"The line {line[:80]!r} must be a file, a letter or nothing, and cards, with tabs between.")
        return _hear(recogniser, fields[0], turn_of(fields[1], fields[2]), arguments.asked, enrolled)

    return run_batch(input_lines(), hear_line) if is_batch else run_batch(arguments.files, hear_file)


def _letter(text: str) -> str | None:
    letter = text.strip().upper().removeprefix("-")
    if len(letter) > 1 or (letter and not "A" <= letter <= "Z"):
        raise Problem(f"The letter must be one of A to Z, or left out for an opener, not {letter[:20]!r}.")
    return letter or None


def _hear(
    recogniser: Recogniser, file: str, turn: Turn, asked: str | None, enrolled: EnrolledVoices | None
) -> dict[str, object]:
    utterances = hear_pieces(
        recogniser, read_pieces(Path(file)), expectation_for(turn), enrolled.model if enrolled else None
    )
    verdicts = [in_reply_to(asked, weigh(heard, turn), turn) for heard in utterances]
    verdict = min(verdicts, key=lambda verdict: _FURTHEST_FIRST.index(verdict.kind), default=IGNORED)
    furthest = [heard for heard, each in zip(utterances, verdicts, strict=True) if each == verdict]
    spoken = min(furthest, key=lambda heard: heard.no_speech, default=None)
    return {
        "file": file,
        "verdict": (Kind.IGNORED if verdict.kind is Kind.MISSED else verdict.kind).value,
        "word": verdict.word,
        "category": verdict.category,
        "reason": verdict.reason and verdict.reason.value,
        "command": verdict.request and verdict.request.name,
        "missed": verdict.kind is Kind.MISSED,
        **(enrolled.fields(spoken) if enrolled else {}),
    }
