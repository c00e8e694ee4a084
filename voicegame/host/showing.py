"""Opening the large-print page in mid-evening."""

from voicegame.host.presenter import Presenter

_OPENING = "Opening the screen."
_BROWSER_SECONDS = 10  # a browser's launcher does not tell whether it worked, but a visit does


def show_the_screen(presenter: Presenter) -> None:
    """Serve the page and open it. If no browser comes to it, say where it is."""
    page = presenter.screens.serve_page()
    # Digit by digit, which is easier to take down than "forty-one thousand ...".
    port, secret = " ".join(str(page.port)), " ".join(page.secret)
    where = f"In a browser on this computer, go to localhost, colon, {port}, slash, {secret}."
    if not presenter.screens.open_browser(page):
        presenter.say(where)
        return
    presenter.say(_OPENING)
    gives_up_at = presenter.now + _BROWSER_SECONDS

    def tell_if_unseen() -> None:
        if not page.is_watched:
            presenter.say("No browser opened.", where)

    presenter.when(lambda: page.is_watched or presenter.has_reached(gives_up_at), tell_if_unseen)
