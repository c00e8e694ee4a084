"""The host's answers to "what's my sound?", "when do we slap?" and "what does the wild sound like?"."""

from voicegame.games.race import wording as lines
from voicegame.games.race.slappers import Slappers
from voicegame.talk.requests import Request
from voicegame.talk.text import vocabulary
from voicegame.voice.cues import Cue

_ABOUT_ONESELF = vocabulary("my mine I key keys")


def explain(slappers: Slappers, question: Request) -> None:
    """Says how each player slaps, if that was asked. It always ends on the wild call, which is the whole game."""
    session = slappers.party.session
    if not _ABOUT_ONESELF.isdisjoint(vocabulary(question.text)):
        session.say(lines.keys(slappers.keys) if slappers.keys else "", lines.YOUR_SOUND if slappers.by_sound else "")
    session.say(lines.WHEN_TO_SLAP)
    session.say(Cue.WILD)
    session.say(lines.GET_READY)
