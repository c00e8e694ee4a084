"""The one place where the game imports ONNX Runtime."""

from typing import Any


def load_onnxruntime() -> Any:
    """The module, with its telemetry off. Its older Windows builds heed only this call, and not the environment."""
    import onnxruntime  # noqa: TID251

    onnxruntime.disable_telemetry_events()
    return onnxruntime
