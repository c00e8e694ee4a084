"""The native libraries that run the models. One that cannot start is no fault of the model's."""

import sys
from importlib import import_module

from voicegame.errors import Problem

LISTENING = ("onnxruntime",)
ENGINES = {"whisper": LISTENING, "vosk": LISTENING}


def require_runtimes(modules: tuple[str, ...]) -> None:
    """Imports the modules, or raises a Problem that names what the computer lacks."""
    for module in modules:
        try:
            import_module(module)
        except (ImportError, OSError) as error:
            # Windows never says which DLL it missed, and of those that the wheels need it ships all but this one.
            if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
                raise Problem(
                    "I can't hear without the Microsoft Visual C++ runtime, which is missing or too old; "
                    "install it from https://aka.ms/vs/17/release/vc_redist.x64.exe and start again."
                ) from error
            raise Problem(f"The library {module} does not start ({error}); reinstall voicegame.") from error
