import pytest

from tests.support.browser import LAPTOP, chromium_path, missing


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright")
    if not chromium_path():
        missing("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def tab(browser):
    tab, errors = browser.new_page(viewport=LAPTOP, reduced_motion="reduce"), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert errors == []
