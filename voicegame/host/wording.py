"""The lines that belong to no one game, and help with wording any line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from voicegame.words.numbers import number_word

MENDED = "That's better. On we go."
PAUSED = "Paused. Say resume when you're ready."
STILL_PAUSED = "Paused."
NOT_FOLLOWED = "I didn't follow that."
SAY_AGAIN = "Sorry, once more?"
NOTHING_TO_UNDO = "There's nothing to undo."
CONFIRM_QUIT = "Quit for now? I'll keep the game. Yes or no?"
CONFIRM_QUIT_UNSAVED = "Quit? I couldn't save this game, so it would be lost. Yes or no?"
CONFIRM_GOODNIGHT = "Finish for tonight? Yes or no?"
PLAYING_ON = "Playing on."
SAVED = "The game is saved."
STOPPED = "Stopped. An unfinished game goes on with: voicegame resume"
GOODNIGHT = "Goodnight!"
WHO_LEAVES = "Who's leaving?"
JOIN_LATER = "New players can join after this game."
WHO_WAS_IT = "Who was it?"
WAS_THAT_FOR_ME = "Was that meant for me?"
SAY_YOUR_NAME = "Say your name."
FOR_WHOM = "For whom?"
SPELL_IT = "Spell it, in letters, or Alpha, Bravo. Then say done."
TAKEN_AS_NO = "I'll take that as a no."
TAKEN_AS_NOBODY = "Nobody, then."
NEED_A_PLAIN_YES = "To be sure, say yes."
READY_TO_GO_ON = "Ready to go on?"
OFFER_BRIEF = "Sorry. Shall I say less?"
ALL_RIGHT = "All right."
IT_STANDS = "Then it stands."
NOTHING_TO_CHALLENGE = "There's nothing to challenge yet."
NAMES_FIRST = "Tell me who's playing first."
SPELLING_HELP = "Say the letters one by one, then say done. Or say cancel."
CONFIRM_RESTART = "Start this game again? Yes or no?"
NO_MOVE_YET = "Nothing has been played yet."
NOBODY_YET = "Nobody yet."
YES_OR_NO = "Say yes or no."
TABLE_HELP = "Also: repeat, score, undo, pause, rules, settings, end the game, or quit."
SETTINGS_HELP = (
    "Say faster, slower, louder, quieter, sounds louder, sounds quieter, next voice, be brief, or say more. "
    "For any player, by name: make it easier, make it harder, more time, or no timer. "
    "Or set any setting, as in: set hand size to five."
)
NOT_BY_VOICE = "That one is changed with a flag, or with the command voicegame settings."
NO_SUCH_VOICE = "I have no such voice. Say next voice to hear the others."
ONE_VOICE = "This is the only voice I have."
_VERBS = "draw say win flip take lose get play start slap need open keep lead hold"
_PLURAL_OF = {f"{verb}s": verb for verb in _VERBS.split()}
_PLURAL_OF |= {"is": "are", "was": "were", "has": "have", "passes": "pass", "goes": "go", "'s": "'"}


class Variety:
    """Picks among ways to say a thing, never the same twice running, and knows what has been explained."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._last: dict[tuple[str, ...], str] = {}
        self._explained: set[str] = set()
        self._times_lost = 0
        self.is_brief = False

    def any_of(self, *ways: str) -> str:
        self._last[ways] = self._random.choice([way for way in ways if way != self._last.get(ways)])
        return self._last[ways]

    def flourish(self, *ways: str, chance: float = 1.0) -> str:
        """One of these ways, or nothing: a flourish is left out by chance, and always by a brief host."""
        return self.any_of(*ways) if not self.is_brief and self._random.random() < chance else ""

    def once(self, explanation: str, later: str = "") -> str:
        """The explanation the first time, and `later` from then on."""
        if self.is_brief or explanation in self._explained:
            return later
        self.take_as_said(explanation)
        return explanation

    def take_as_said(self, explanation: str) -> None:
        self._explained.add(explanation)

    def not_understood(self, example: str) -> str:
        """Brief the first time, with an example the second, and never the same twice running."""
        self._times_lost += 1
        ways = (
            NOT_FOLLOWED,
            f"Sorry, I didn't follow. {example}",
            "I didn't follow that either. Help tells you what you can say.",
        )
        return ways[(self._times_lost - 1) % len(ways)]


def joined(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str], last: str = "and") -> str:
    return " ".join((", ".join(items[:-1]), last, items[-1])) if len(items) > 1 else "".join(items)


def counted(count: int, thing: str) -> str:
    return f"{number_word(count) if count else 'no'} {noun(count, thing)}"


def noun(count: int, thing: str) -> str:
    return thing if count == 1 else f"{thing}s"


def standings(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {number_word(count)}" for name, count in counts.items())


def score(cards: Mapping[str, int]) -> str:
    return f"Cards left: {standings(dict(sorted(cards.items(), key=lambda item: item[1])))}."


def confirm_end(outcome: str) -> str:
    return joined("End the game now?", outcome, "Yes or no?")


def who_plays(players: Sequence[str], teams: Mapping[str, Sequence[str]] | None = None) -> str:
    return joined(f"I have {listed(players)}.", members_of(teams or {})) if players else NOBODY_YET


def members_of(teams: Mapping[str, Sequence[str]]) -> str:
    return joined(*(f"{team}: {listed(members)}." for team, members in teams.items() if members))


def agreeing(text: str, teams: Iterable[str]) -> str:
    """A line about a seat, made to suit a team with a plural name: "Robins draw a card", "Robins' turn"."""

    def plural(said: re.Match[str]) -> str:
        return said[1] + re.sub(r"'s|\w+", lambda word: _PLURAL_OF.get(word[0], word[0]), said[2])

    names = "|".join(re.escape(team) for team in teams if team.endswith("s"))
    return type(text)(re.sub(rf"\b({names})('s\b| \w+(?:,? and \w+)?)", plural, text)) if names else text


def wins(winners: Sequence[str]) -> str:
    return f"{winners[0]} wins!" if len(winners) == 1 else f"{listed(winners)} share the win!"


def next_game_is(length: str) -> str:
    return f"{capital(length)} hands for the next game."


def takes_about(title: str, length: str) -> str:
    return f"{title} takes about {length}."


def does_it_count(what: str) -> str:
    return f"A challenge! Does {what} count?"


def left(*names: str) -> str:
    return f"Bye, {listed(names)}."


def resumed(title: str, players: Sequence[str]) -> str:
    return f"Back to {title}, with {listed(players)}."


def dealt(title: str, players: Sequence[str]) -> str:
    return f"{title}, with {listed(players)}."


def say_one_of(options: Sequence[str]) -> str:
    return f"You can say {listed(options, 'or')}."


def unsaved_too(what: str) -> str:
    return f"I can't save the {what} either."
