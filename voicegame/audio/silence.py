"""Telling a muted microphone from one whose noise gate gives exact zeros between words."""

from voicegame.audio.device import RATE, Block

_STEADY_SECONDS = 8  # a microphone that sounds for this long without a break has no gate
_MUTED_AFTER = 3
_NEVER_SOUNDED_MUTED_AFTER = 20
_GATED_MUTED_AFTER = 90
_UNHEARD_HOST_SECONDS = 2


class SilenceWatch:
    def __init__(self) -> None:
        self._silent = self._sounding = 0.0
        self._has_sounded = self._is_gated = False
        self._host_spoke = self._host_heard = self._host_unheard = 0.0

    @property
    def is_suspect(self) -> bool:
        """Silent from the start: muted or denied, or else gated in a quiet room."""
        return not self._has_sounded and self._silent > _MUTED_AFTER

    @property
    def is_muted(self) -> bool:
        if not self._has_sounded:
            return self._silent > _NEVER_SOUNDED_MUTED_AFTER
        hears_host = self._host_heard > max(_UNHEARD_HOST_SECONDS, 0.6 * (self._host_spoke - self._host_unheard))
        if hears_host and self._host_unheard > _UNHEARD_HOST_SECONDS:
            return True
        return self._silent > (_GATED_MUTED_AFTER if self._is_gated else _MUTED_AFTER)

    def feed(self, block: Block) -> None:
        seconds = len(block.raw) / RATE
        self._host_spoke += block.host_seconds
        if not block.raw.any():
            self._silent, self._sounding = self._silent + seconds, 0.0
            self._host_unheard += block.host_seconds
            return
        # Any microphone may give a few zeros as its stream opens.
        self._is_gated |= self._silent > (0 if self._has_sounded else 1)
        self._silent, self._has_sounded = 0.0, True
        if not (block.host_seconds or block.echo.any()):  # the host's voice holds a gate open
            self._sounding += seconds
        self._is_gated &= self._sounding < _STEADY_SECONDS
        self._host_heard += block.host_seconds
        self._host_unheard = 0.0
