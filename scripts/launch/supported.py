"""Which Pythons and systems the lock files have wheels for. As a program, it succeeds only in such a Python."""

import platform
import sys
import sysconfig

OLDEST, NEWEST, NEWEST_ON_MACOS = (3, 11), (3, 14), (3, 13)
_DARWIN_OF_MACOS_13 = 22
_OLDEST_GLIBC = (2, 28)


def is_supported_python() -> bool:
    """Windows on Arm is supported through an x64 Python, which it runs by emulation."""
    newest = NEWEST_ON_MACOS if sys.platform == "darwin" else NEWEST
    return (
        OLDEST <= sys.version_info[:2] <= newest
        and platform.python_implementation() == "CPython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and (sys.platform != "win32" or sysconfig.get_platform() == "win-amd64")
    )


def objection_to_system() -> str:
    """Why no Python would do on this computer, and what to install instead; empty if there is no objection."""
    if sys.platform == "win32":
        return ""
    if sys.platform == "darwin":
        is_recent = int(platform.release().split(".")[0]) >= _DARWIN_OF_MACOS_13
        return "" if is_recent else "The game's libraries need macOS 13 (Ventura) or later; update macOS."
    library, version = platform.libc_ver()
    is_recent = library == "glibc" and tuple(map(int, version.split(".")[:2])) >= _OLDEST_GLIBC
    if is_recent and platform.machine() in ("x86_64", "aarch64") and sys.maxsize > 2**32:
        return ""
    return (
        "The game's libraries are not built for this system; use a 64-bit Linux for x86 or Arm with glibc 2.28 or "
        "later, such as Debian 12 or Ubuntu 22.04."
    )


if __name__ == "__main__":
    sys.exit(0 if is_supported_python() else 1)
