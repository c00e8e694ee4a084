"""Headless Chromium, which must be on the PATH."""

import os
import shutil

import pytest

LAPTOP = {"width": 1366, "height": 650}
ZOOMED_400_PERCENT = {"width": 320, "height": 256}
LAPTOP_AT_400_PERCENT = {"width": 341, "height": 162}


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
