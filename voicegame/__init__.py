"""An offline, voice-controlled party game. The command line is the interface; every module is internal."""

import os
import sys

__version__ = "0.2.0"

# Here, so that it precedes every import of ONNX Runtime, a library's too. Child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

if sys.platform == "win32":
    os.add_dll_directory(sys.prefix)  # where the package msvc-runtime puts the C++ runtime that the libraries need
