"""Taking a word letter by letter."""

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as lines
from voicegame.host.listening import next_reply
from voicegame.host.questions import PATIENCE_SECONDS
from voicegame.host.session import Session
from voicegame.talk.dictation import NATO, read_spelling
from voicegame.talk.intents import plain
from voicegame.talk.sureness import choose
from voicegame.voice.cues import Cue

LETTERS = Expectation(
    dict.fromkeys((*NATO, *NATO.values(), "done", "space"), 1.0),
    "Spelled: S M I T H, J O N E S",
    is_dictation=True,
)
_ENDINGS = ("done", "finished", "thats it", "thats all", "stop", "cancel")
_GAP_SECONDS = 3
_MOST_UTTERANCES = 40


async def take_spelling(session: Session) -> str:
    """The letters that the table spells, one at a time or in runs, up to "done" or a silence."""
    session.say(lines.SPELL_IT)
    letters = ""
    for _ in range(_MOST_UTTERANCES):
        item = await next_reply(session, LETTERS, _GAP_SECONDS if letters else PATIENCE_SECONDS)
        if not isinstance(item, Heard):
            break
        session.hush()
        text = plain(item.text)
        ending = next((ending for ending in _ENDINGS if f" {text}".endswith(f" {ending}")), "")
        text = text.removesuffix(ending)
        if item.typed:
            run = read_spelling(text) or text.strip()
            letters += run
            if len(run) > 1:
                break
        elif text.strip():
            chosen = choose(item, LETTERS) or ""
            ending = ending or (chosen if chosen == "done" else "")
            if run := read_spelling(text) or read_spelling(chosen) or "":
                letters += run
                session.cue(Cue.TICK)
        if ending:
            break
    return letters
