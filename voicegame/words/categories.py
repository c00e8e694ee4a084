from collections.abc import Sequence

from voicegame.words.plurals import plurals, singulars
from voicegame.words.spelling import bare, key

CATEGORIES = (
    *("space", "transportation", "animals", "food", "drinks", "plants", "body", "clothing", "colors"),
    *("sports", "jobs", "music", "places", "names", "household", "tools", "weather", "toys"),
)
# What the host says when asked what counts for a built-in category.
SCOPES: dict[str, str] = {
    "space": "Space takes planets, stars, rockets, astronauts, science fiction and all else out there.",
    "transportation": "Transportation takes any way to get around, with its makes, its parts and where it runs.",
    "animals": "Animals takes every creature from bugs to dinosaurs, with breeds, babies and beasts of legend.",
    "food": "Food takes whatever you can eat: ingredients, dishes, meals, treats and brands.",
    "drinks": "Drinks takes whatever you can drink, hot or cold, and its brands.",
    "plants": "Plants takes flowers, trees, crops and whatever else grows, and their parts.",
    "body": "Body takes any part of you, inside or out, and what your body makes and does.",
    "clothing": "Clothing takes whatever you can wear, jewelry too, with its fabrics, parts and brands.",
    "colors": "Colors takes any color or shade, and words for how a color looks.",
    "sports": "Sports takes any sport or exercise, with its gear, terms, events, teams and stars.",
    "jobs": "Jobs takes any work that people do for a living.",
    "music": "Music takes instruments, styles, terms and dances, and famous artists, composers and songs.",
    "places": "Places takes anywhere you can go, from countries and landmarks to the beach, a shop or a room.",
    "names": "Names takes first names and nicknames from anywhere in the world.",
    "household": "Household takes things around a home, from furniture and gadgets to soap and spoons.",
    "tools": "Tools takes the tools of any trade, craft or garden, and hardware like nails and glue.",
    "weather": "Weather takes whatever the sky does, words that describe it, seasons and forecasts.",
    "toys": "Toys takes toys and games of every kind, with their pieces, brands and characters.",
}
_OTHER_NAMES = {
    "space": ("outer space", "astronomy"),
    "transportation": ("transport", "vehicles"),
    "drinks": ("beverages",),
    "body": ("body parts", "parts of the body", "human body"),
    "clothing": ("clothes",),
    "colors": ("colours",),
    "jobs": ("occupations", "professions"),
    "names": ("first names",),
    "household": ("household items", "household things", "household objects"),
    "toys": ("toys and games",),
}


def category_named(text: str, categories: Sequence[str] = CATEGORIES) -> str | None:
    """A category's own name outranks its singular or plural, and that outranks another name for it."""
    names = {key(name): category for category in categories for name in _OTHER_NAMES.get(category, ())}
    own = {key(bare(category)): category for category in categories}
    said = key(bare(text))
    for table in (own, names):
        for form in (said, *plurals(said), *singulars(said)):
            if said and form in table:
                return table[form]
    return None
