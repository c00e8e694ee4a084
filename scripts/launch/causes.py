"""What pip's and venv's complaints mean."""

import re

# The first that matches is the cause: without a network, pip also says that no version matches.
_CAUSES = {
    r"No space left|Disk quota|not enough space|WinError 112": "The disk is full; free about 2 GB",
    r"Long Path|WinError 206|File name too long": (
        r"The path of the game's folder is too long; move it somewhere short, such as C:\voicegame"
    ),
    r"WinError 32\b": "Another program is using the game's files; close any other window of the game",
    r"Permission denied|WinError 5\b|Read-only file system|Operation not permitted": (
        "The game's folder cannot be written to; close any other window of the game, or move it to your home folder"
    ),
    r"ensurepip is not\s+available|No module named '?(ensurepip|venv)": (
        "This Python lacks its venv module; install your system's package for it, such as python3-venv"
    ),
    r"CERTIFICATE_VERIFY_FAILED|(?i:SSL verification failed)": (
        "The download could not be trusted; check the computer's date, and sign in to the Wi-Fi or use another network"
    ),
    r"Retry\(total=0|retrying 1 last time|Max retries exceeded|ReadTimeoutError|IncompleteRead|incomplete-download"
    r"|HTTP error \d|DO NOT MATCH THE HASHES|Wheel .* is invalid": (
        "The download failed; check the internet connection"
    ),
    # A sign-in page, a filter or a server that is down looks to pip like a site with no versions.
    r"from versions: none": (
        "The download site gave no usable answer; sign in to the Wi-Fi, or use a network that does not block it"
    ),
    r"No matching distribution found for (?P<package>[\w.=-]+)": (
        "There is no {package} for this computer and this Python; install the 64-bit Python 3.13 from python.org "
        "(for x64, on any Windows), delete the folder .venv"
    ),
}


def cause_and_cure(output: str) -> str:
    """A sentence for what a failed step printed."""
    for pattern, advice in _CAUSES.items():
        if found := re.search(pattern, output):
            return f"{advice.format(**found.groupdict())}, then try again."
    return "The lines above say why; mend that, or delete the folder .venv, then try again."
