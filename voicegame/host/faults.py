"""What the host says of each fault: the cause and the cure."""

import sys

MICROPHONE_GONE = "I've lost the microphone, so we're paused. Plug it back in, or type resume to play on by keyboard."
SPEAKER_GONE = "I've lost the speaker, so we're paused. Plug it back in, or say resume to play on with captions."
SLEPT = "The laptop was asleep, so we're paused. Say resume when you're ready."
HEARING_RESTARTED = "Sorry, my hearing dropped out. I've restarted it, so please say that again."
DEAF = (
    "My hearing keeps failing, so we're paused. Type resume to play on by keyboard, or quit and run voicegame doctor."
)


def microphone_silent(*, paused: bool) -> str:
    cure = {
        "darwin": "Unmute it, or allow your terminal under System Settings, Privacy and Security, Microphone.",
        "win32": "Unmute it, or allow desktop apps under Settings, Privacy, Microphone.",
    }.get(sys.platform, "Unmute it in your sound settings, then say something.")
    if not paused:
        return f"The microphone gives only silence so far. {cure}"
    return f"The microphone is silent, so we're paused. {cure} Or type resume to play on by keyboard."


def voice_failed(cause: str) -> str:
    return f"I've lost my voice, so we're paused while I keep trying. {cause} Say resume to play on with captions."


def no_sound(cause: str) -> str:
    return f"{cause} For now we play by typing."


def usual_devices(cause: str) -> str:
    return f"{cause} For now I'm using the usual microphone and speaker."
