"""Which files are word lists: those that `--words` names, and those in the `lists` folder beside the settings."""

import os
import subprocess
import sys
from pathlib import Path

from voicegame.errors import Problem

_READ_SUFFIXES = (".txt", ".text", ".csv", ".tsv", ".md", ".markdown", ".json", ".docx", ".xlsx")
_UNREAD_SUFFIXES = (".doc", ".xls", ".odt", ".ods", ".rtf", ".pages", ".numbers")
_NO_LISTS = ("readme", "credits", "license", "licence", "desktop", "thumbs")


def lists_folder(home: Path) -> Path:
    """Where the lists are that every evening can choose from. It need not exist."""
    return home / "lists"


def open_lists_folder(home: Path) -> Path:
    """Makes the lists folder if need be, shows it in the file manager and gives its path, or raises Problem."""
    folder = lists_folder(home).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener, nothing = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
            # Not waited for: some file managers stay until their window is closed.
            subprocess.Popen([opener, folder], stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)
    except OSError as error:
        raise Problem(f"I cannot open {folder} ({error.strerror}); go there in your file manager.") from error
    return folder


def files_in(path: Path) -> list[Path]:
    """The word lists that a file or a folder stands for. Raises Problem if a folder has none, or a bad one."""
    files = contents(path)
    if files == [path]:
        return files
    lists = [file for file in files if is_readable(file)]
    for file in files:
        if file.suffix.lower() in _UNREAD_SUFFIXES and all(other.stem != file.stem for other in lists):
            raise unreadable(file)
    if not lists:
        raise Problem(f"The folder {path} holds no word lists; put a .txt or .csv file for each category in it.")
    return lists


def is_readable(file: Path) -> bool:
    return file.suffix.lower() in _READ_SUFFIXES


def unreadable(file: Path) -> Problem:
    return Problem(f"I cannot read {file}; save it as a .txt, .docx or .xlsx file, or move it out of the folder.")


def contents(path: Path) -> list[Path]:
    """The files of a folder without its clutter, or the one file that the path is."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith((".", "~$")))
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}); check its name and permissions.") from error
    return [file for file in files if file.stem.lower() not in _NO_LISTS]
