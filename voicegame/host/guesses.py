"""The question that the host asks before it acts on a guess. What has none here is harmless, and simply done."""

from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

_QUESTIONS = {
    Intent.PASS: "Do you want to pass?",
    Intent.HINT: "Want a hint?",
    Intent.UNDO: "Shall I take that back?",
    Intent.ACCEPT: "Shall I count it?",
    Intent.NEW_LETTER: "A new letter?",
    Intent.FLIP: "Shall I flip?",
    Intent.CREDIT: "Was that {who}?",
    Intent.LEAVE: "Is {who} leaving?",
    Intent.ADD_BOT: "Add a computer player?",
    Intent.NEW_PLAYERS: "Start over with new players?",
    Intent.FASTER: "Shall I talk faster?",
    Intent.SLOWER: "Shall I talk slower?",
    Intent.LOUDER: "Shall I talk louder?",
    Intent.QUIETER: "Shall I talk more quietly?",
    Intent.CUES_LOUDER: "Louder sounds?",
    Intent.CUES_QUIETER: "Quieter sounds?",
    Intent.BRIEF: "Shall I say less?",
    Intent.FULL: "Shall I say more?",
    Intent.NEXT_VOICE: "Shall I try another voice?",
    Intent.FLIP_SLOWER: "Shall I flip slower?",
    Intent.FLIP_FASTER: "Shall I flip faster?",
    Intent.EASIER: "Make it easier{for_whom}?",
    Intent.HARDER: "Make it harder{for_whom}?",
    Intent.MORE_TIME: "More time{for_whom}?",
    Intent.OWN_TIMER: "Change the timer{for_whom}?",
    Intent.NO_TIMER: "No timer{for_whom}?",
    Intent.USUAL_TIMER: "The usual timer{for_whom}?",
    Intent.HEAD_START: "A head start{for_whom}?",
    Intent.NO_HEAD_START: "No head start{for_whom}?",
    Intent.READ_HAND: "Always read the cards{for_whom}?",
    Intent.OWN_KEY: "A new key{for_whom}?",
    Intent.SET: "Change that setting?",
    Intent.SCREEN: "Show the screen?",
    Intent.USE_KEY: "Use a key instead?",
    Intent.BARE_HANDS: "Play with bare hands?",
    Intent.NEW_SOUNDS: "New slap sounds?",
}


def question(command: Command) -> str:
    if command.intent is Intent.CREDIT and command.player is None:  # the host will ask who it was
        return ""
    for_whom = f" for {command.player}" if command.player else ""
    return _QUESTIONS.get(command.intent, "").format(who=command.player or "someone", for_whom=for_whom)
