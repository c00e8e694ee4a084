"""Taking a word letter by letter."""

from dataclasses import replace

from voicegame.host import wording as lines
from voicegame.host.party import Party
from voicegame.host.questions import NEEDED, Policy, Question, ask
from voicegame.talk.dictation import LETTERS, letters_heard
from voicegame.talk.menu import Menu
from voicegame.voice.cues import Cue

_GAP_SECONDS = 3
_MOST_UTTERANCES = 40


async def take_spelling(party: Party) -> str:
    """The letters that the table spells, one at a time or in runs, up to "done" or a silence."""
    question = Question(
        lines.SPELL_IT,
        Menu((), shown=("done", "cancel")),
        Policy(NEEDED.seconds),
        help=lines.SPELLING_HELP,
        takes=lambda heard: letters_heard(heard) is not None,
        expectation=LETTERS,
    )
    letters = ""
    for _ in range(_MOST_UTTERANCES):
        if (answer := await ask(party, question)) is None or (run := letters_heard(answer.heard)) is None:
            break
        party.session.hush()
        letters = "" if run.is_cancelled else letters + run.letters
        if run.letters and not answer.heard.typed:
            party.session.cue(Cue.TICK)
        if run.is_last:
            break
        question = replace(question, opening=(), policy=Policy(_GAP_SECONDS))
    return letters
