"""What people say around an answer, a name or a command without changing it. This is the only such list."""

import re
from collections.abc import Iterator, Sequence

from voicegame.talk.text import expand, plain, vocabulary

_OPENINGS = (
    "um|umm|uh|uhh|uhm|er|erm|ah|oh|ooh|hmm|hm|mm|ugh|well|so|okay|ok|alright|all right|right|yeah|wait|hey|host|"
    "sorry|and|also|then|fine|actually|come on|never mind|(hang|hold) on|"
    "(how|what) about|maybe|perhaps|like|I (think|guess|know|say|choose|pick|play|have|got)|I've got|got it|got one|"
    "(I'll|let's|I will|I'm going to|I'm gonna) (say|try|go with|go for|do|play|take|use)|let me (see|think)|let's see|"
    "[I'm|I am] going (with|for)|"
    "it's|it is|is it|my (word|answer) is|please|(can|could|would|will) you|(can|could) we|tell (me|us)|remind me"
)
_CLOSINGS = "please|thanks|thank you|maybe|I (think|guess)|then|um|uh|er|erm|right|okay|host|now"
OPENINGS, CLOSINGS = (frozenset(map(plain, expand(template))) for template in (_OPENINGS, _CLOSINGS))
_LONGEST = 5  # words

# These tie a card or a name to a word: "orange as a colour", "this is Bob, ship".
LINKS = vocabulary("for as is a an my card with the says this here")
SECOND_THOUGHTS = vocabulary("no nope wait mean meant actually sorry rather instead or make change scratch")
# A sentence made of these and one other thing is about that thing. Any other is left to the sentence model.
_WRAPPING = SECOND_THOUGHTS | vocabulary(
    "bam bang blimey boom booyah bro buddy darling dear dude eh folks gotcha grr guys hooray innit jeez kapow lah lol "
    "mate nah oops phew rawr roar sir tada voila whoop woo woohoo wow yaar yay yo yum yummy "
    "cancel disregard forget ignore withdraw "
    "a again aha allowed alright an and answer as be but can card choose could count counts course definitely does "
    "dunno duh easy final fine for from gimme go going gonna gosh got guess hang have hey hold how about I I'd I'll "
    "I'm I've if is it it's just know let let's letter like lightning may maybe me mind mine my never obviously of "
    "ok okay on one part peasy perhaps pick play please probably quick reckon right said say see shall simple so "
    "starts suppose sure surely take thanks that that's the then think to try turn use using want well what will "
    "with word work works would yeah yes begin begins beginning start starting end ends ending in"
)
_HESITATION = re.compile(r"u+[hm]+|e+[rh]+m*|a+r*g*h+|o+h*|h*m+|u+g+h+|(?:ha)+|[a-z]")


def is_wrapping(word: str) -> bool:
    """Whether this plain word says nothing of its own."""
    return word in _WRAPPING or is_hesitation(word)


def is_hesitation(word: str) -> bool:
    return _HESITATION.fullmatch(word) is not None


def filler_length(words: Sequence[str], *, at_end: bool) -> int:
    """How many of the words, at their start or their end, make one filler; 0 if none do."""
    for length in range(min(_LONGEST, len(words)), 0, -1):
        if plain(" ".join(words[-length:] if at_end else words[:length])) in (CLOSINGS if at_end else OPENINGS):
            return length
    return 0


def without_fillers(words: Sequence[str]) -> Iterator[Sequence[str]]:
    """The words as they are, then with more and more fillers taken off their ends."""
    starts, ends = [0], [len(words)]
    while length := filler_length(words[starts[-1] :], at_end=False):
        starts.append(starts[-1] + length)
    while length := filler_length(words[: ends[-1]], at_end=True):
        ends.append(ends[-1] - length)
    yield from sorted((words[start:end] for start in starts for end in ends if start < end), key=len, reverse=True)
