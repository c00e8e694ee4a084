"""What a sentence says about who is playing.

Each possible name becomes "@", and the words around it decide: a name counts where it stands in one of the places
below, or in a sentence that has nothing in it but names and the small words that go with them. So "Dave, pass the
crisps" and "is Dave coming?" seat nobody.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voicegame.lobby.name_words import NameWords, Piece, tidied
from voicegame.talk.text import expand, plain, vocabulary

_RELATIONS = (
    "sisters?|brothers?|wife|husband|sons?|daughters?|friends?|mates?|partner|boyfriend|girlfriend|cousins?|niece|"
    "nephew|neighbou?r|grandson|granddaughter|grandkids|mother|father|kids?|children|twins?|boys?|girls?|guest|"
    "flatmate|roommate|colleague|buddy|sis|bro|youngest|eldest|oldest"
)
_WHOSE = "my|our|his|her|their|the|your"
_DESCRIPTION = rf"(?:(?:{_WHOSE}|little|big|old|young|baby|best|lovely|also|then|{_RELATIONS}) (?:, )?)*"
_LIST = rf"{_DESCRIPTION}(?:@|me)(?: (?:, )?(?:and |plus )?{_DESCRIPTION}(?:@|me|i(?= are| want)|myself))*"
_PLEASANTRIES = "dear|mate|love|darling|buddy|dude|bro|sir|folks|guys|thanks|cheers|kindly|nice to|pleased to|glad to"
_END = (
    r"(?= (?:[,.]|(?:and|but|too|as well|here|again|please|now|with|who|from|by|i|he|she|it|in|to|over|playing|"
    rf"speaking|how|aged?|for|instead|also|then|my|if|{_PLEASANTRIES}) ))"
)
_IS = r"(?:s|is|are|has|have|ll|will|will be|ll be)(?: also| just| now| actually)?"
_ALSO = (
    r"(?= (?:[,.]|(?:and|but|too|as well|also|now|with|us|in|this|the (?:next|game)|for|next|please|tonight|after|"
    rf"instead|so|{_PLEASANTRIES}) ))"
)
_STOP = (
    r"(?= (?:[,.]|(?:and|but|so|now|any ?more|this|after|tonight|today|please|of|from|for|home|to bed|early|again|"
    r"the (?:game|list|table|next)|soon) ))"
)

# The places of somebody who is playing, where even a name that the host has never met will do.
_INTRODUCED = (
    r"(?:i m|im|i am|we re|we are|name s|names|names are|name is|name would be|my name|calls? me|go by|put me down as|"
    rf"(?:s|is|m|am|re|are) (?:called|named)|known as) (?:actually |just |really )?({_LIST}){_END}",
    rf"(?:this (?:one |here )?is|these are|meet|say (?:hi|hello) to|players are|it s me(?: ,)?|me it s) "
    rf"({_LIST}){_END}",
    r"(@) (?:, )?(?:is my name|s my name|that s me|that s my name)",
)
_ADDED = (
    r"(?:add|adding|include|plus|forgot|forgotten|forget|missed|missing|(?:room|space|seat|place) for|deal in|sign up|"
    r"put down|put in|bring in|left out|dont leave out|joined by|"
    r"(?:ve|have|we)(?: also)? (?:got|have)|also have|new player ,)"
    rf"(?: about| out| in| to add)? ({_LIST}){_END}",
    rf"(?:count|deal|put|let|bring|sign|pencil|write|get|stick|throw|pop|slot|squeeze|fit) ({_LIST}) "
    rf"(?:in|down|up|play|join|have a (?:go|turn|try)|on the list){_ALSO}",
    rf"(?:can|could|may) ({_LIST}) (?:also |please )?(?:play|join|be in|have a (?:go|turn)|come in){_ALSO}",
    rf"({_LIST}) (?:also |really |now |says s?he )?(?:wants?|would like|would love|d like|s going|is going|"
    rf"has decided|s decided) (?:to play|to join|in|a go|a turn|to have a go|to be in|to try){_ALSO}",
    rf"({_LIST}) (?:{_IS} )?(?:just |gonna )?(?:playing|plays|play|joining|joins|join|joined|wanna (?:play|join)|"
    rf"arrived|got here|turned up|showed up|walked in|come in|came in){_ALSO}",
    rf"({_LIST}) {_IS} (?:in|here|back){_ALSO}(?! (?:the|with))",
    r"(@) (?:s|is|will|ll|can) (?:taking|take|replacing|replace)(?: over from| over for)?(?= @)",
)
# ... and those where it must be a known one.
_LISTED = (
    rf"(?:^|[,.] )(?:(?:and|oh|um|no|also|then|next|is|it s|that s|there s) )*({_LIST}) (?:, )?"
    r"(?:(?:and |but )?(?:s?he|they|who) (?:s|is|re|are|ll|will|wants)|(?:and|but) i m|i m|with (?:an?|one|two|no)|"
    r"spelled|spelt|like the|as in|aged?|nice to|pleased to|reporting|at your|that s (?:me|with|spelled)|"
    r"here(?= [,.]| and| reporting| ready| again))",
    rf"(?:next (?:to \w+ |up |one |player )?|on my \w+ |beside me |after (?:me|that|her|him) |players? (?:\w+ )?|"
    rf"least |first |last )(?:is|are|s|,|comes) ({_LIST}){_END}",
    rf"(?:my name|me) (?:\w+ )?(?:, )?(?:it s|it is) ({_LIST}){_END}",
    rf"(?:start with|starting with|go with|playing with|here with) ({_LIST}){_END}",
    rf"(?:i m|i am|it s) (?:the|a|an) (?:\w+ ){{1,3}}, ({_LIST})(?= \.)",
)
_LEAVING = (
    r"(?:remove|drop|delete|scratch|without|get rid of|take out|take off|minus|except|lose|losing|lost|kick out) "
    rf"({_LIST}){_END}",
    rf"(?:take|deal|count|leave|cross|kick) ({_LIST}) (?:out|off)",
    rf"({_LIST}) (?:{_IS} )?(?:(?:has|have|had|needs?|wants?|got|going) to |gotta |gonna |must )?"
    r"(?:leaving|leaves?|left|going (?:home|to bed)|gone|(?<! s )go(?= [.,]| home| to bed| now)|went (?:home|to bed)|"
    r"out|off|done|quit|quits|quitting|stop playing|had enough|(?:sit|sitting|sits) (?:this one |this |it )?out|"
    r"(?:drop|dropping|dropped) out|heading (?:home|off|out)|(?:just|only) watch(?:ing)?|taking a break|"
    rf"too tired to play|changed (?:his|her|their) mind){_STOP}",
    rf"({_LIST}) (?:isnt|arent|(?:s|is|are) not|wont|wont be|cant|doesnt (?:want to|wanna)|dont want to) "
    rf"(?:play|playing|here){_STOP}",
)
_WILL_DO = r"(?:for short|is fine|is okay|will do|to my friends)"
_WRONG = (
    r"(?:not|isnt|instead of|in place of|rather than|short for|change|rename|replace|replacing|swap|didnt say|"
    r"you said|you heard|over from|over for) (@)(?! s (?!name))",
    r"(?:taking|take) (@) s (?:place|seat|spot)",
    r"(@) (?:should be|is (?:actually|really|called|spelled|spelt|wrong)|goes by|prefers|s (?:real )?name is)",
    r"(@) (?:, )?(?:(?:no|wait|sorry|i mean|or) (?:, )?)*(?:no|wait|sorry|i mean) (?:, )?@",
    r"(@) (?:, )?(?:but |and )?(?:\w+ ){0,2}(?:calls? me|go by) @",
    rf"(@) (?:, )?(?:or |but )?(?:just )?@ {_WILL_DO}",
)
_RIGHT = (
    r"(?:(?:change|rename|replace|swap) @ (?:s name )?(?:to|with|for|as)|change (?:it|that|my name) to|"
    r"prefers?|@ (?:should be|is (?:actually|really|spelled|spelt)|goes by)) (@)",
    rf"@ (?:, )?(?:or |but )?(?:just )?(@) {_WILL_DO}",
)
_IN_DOUBT = re.compile(r"\b(?:is|are|does|do|did|if|whether|when|where|why|ask|was|will|dont|not|never|should) $")
# The words that go with names when nothing is meant but who plays.
_COMPANY = re.compile(
    rf"(?!(?:is|are|will|go) )(?:(?:[@,.]|\d+|{_WHOSE}|{_RELATIONS}|and|plus|also|too|as well|then|next|up|first|"
    r"second|third|last|finally|lastly|but not least|after|that|this|him|them|it|its|thats|theres|there|here|over|"
    r"s|m|re|ll|ve|is|are|am|be|will|would|gonna|going to|have|got|goes|(?<=ll )go|can go|will go|start|starts|comes|"
    r"me|myself|i|im|us|we|he|she|they|you re next|just|only|little|big|old|young|baby|other|a|an|with|versus|vs|"
    r"against|one|two|three|four|five|six|seven|eight|nine|ten|years?|half|more|of|all|both|players?|people|names?|"
    r"called|spelled|spelt|going a?round|clockwise|in order|(?:from|on|to) (?:the|my) (?:left|right)|left to right|"
    r"(?:on|at) the (?:far |other )?end|in the middle|opposite|"
    r"next to|beside|leaves me|"
    r"hi|hello|hey|hiya|yo|howdy|good (?:evening|morning|afternoon)|i m late|everyone|"
    r"um+|uh+|er+m?|o+h|ah|hm+|well|so|ok|okay|right|"
    r"alright|yes|yeah|yep|sure|no|nope|wait|hang on|hold on|let s see|let me see|sorry|oops|actually|please|"
    r"of course|obviously|again|now|tonight|today|evening|playing|(?:what|how) about|speaking|present|for short|"
    r"(?<=it s )like|(?<=@ )(?:dear|love|darling)|"
    r"said|meant|mean|think|guess|wrong|(?:not|isnt)(?= @| my name| ,| right)|instead|instead of|make (?:it|that)|"
    r"should be|you (?:said|heard|misheard|got)|thanks(?= \.)|thank you(?= \.)) )+"
)
# A sentence of none but everyday words is about taking part if it has a cue, and nothing that says otherwise.
_CUES = vocabulary(
    "play plays playing join joins joining name put write list player players first next too also makes turn need"
)
_BESIDE_CUES = vocabulary("s m re ve ll d game round evening time this add well")
_SAYS_OTHERWISE = re.compile(
    r"^(?:is|are|do|does|did|will|has|have|who|wh\w+|how) |@ (?:, )?(?:\w+ ){0,2}(?:you|your)\b|"
    r"\b(?:not|no|never|\w+nt|if|maybe|might|later|was|were|ask|tell|stop|down|away|off|out|wins?|won|always|for @|"
    r"your|you re|said|had|got (?:it|there)|too \w+|easy|hard)\b"
)
_ADDRESSED = re.compile(r"(?:(?:hi|hello|hey|hiya|oh|sorry|good evening|there) )+@ (?:\. )+")
_OWNER = (rf"(@) s (?:(?:little|big|best) )?(?:{_RELATIONS})",)
_OBJECTION = re.compile(
    r"(?:\w+ )?(?:, )?(?:no|nope|wrong)\b|(?:actually|sorry|oops) (?:, )?(?:it s|its|it is|that s) @|"
    r".*\b(?:said|meant|mean|should be|misheard|wrong|(?:make|change) (?:it|that|my)|not my name|call me @ instead)\b"
)
_SECOND_THOUGHTS = re.compile(r"\b(?:actually|sorry|oops|instead|spelled|spelt|with an?|call me|prefers?)\b")
_ONE_MORE = re.compile(r"\b(?:too|also|as well|plus|more|about|there s|next)\b|^[^@]*\band (?:then )?@")
_SAYINGS = expand("no (chance|mercy|joy|hope)|roger that|[oh] (jesus|christ|jesus christ)")
_LONGEST_TEXT = 300  # characters
_SPELLED = re.compile(r"(?<![\w'’])(?!(\w)(?:\W+\1)+\W*$)[A-Za-z](?:(?:-|[,.]? )[A-Za-z]){2,}(?=[.!]?$)")
_LETTER = re.compile(r"\bwith an? (\w)\b", re.IGNORECASE)


@dataclass
class Introduction:
    joining: list[str] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)  # Bob, in "it's Rob, not Bob"
    mentioned: list[str] = field(default_factory=list)  # names of which it is not clear: "Carol's in the bathroom"
    is_bare: bool = False  # nothing but the names says that they play
    is_amid_talk: bool = False
    adds: bool = False  # "and Dave too": it is said to be one more
    objects: bool = False  # "no, Rob"
    has_second_thoughts: bool = False  # "sorry, it's Rob": a correction only if there is a name like it
    has_unnamed_speaker: bool = False  # "me and Bob"

    def __bool__(self) -> bool:
        return bool(self.joining or self.leaving or self.wrong)


def read_introduction(text: str, words: NameWords, *, typed: bool, names_are_due: bool) -> Introduction:
    """Who joins, leaves or is misnamed according to the text. Only when `names_are_due` do odd names count bare."""
    if len(text) > _LONGEST_TEXT or words.lexicon.is_blocked(text) or plain(text) in _SAYINGS:
        return Introduction()
    text, spellings = _SPELLED.subn(lambda letters: re.sub(r"\W", "", letters[0]).title(), text)
    sentence = _Sentence(_without_descriptions(words.pieces(text, typed=typed)))
    wrong = sentence.standing_in(_WRONG)
    leaving = sentence.standing_in(_LEAVING, sure=True)
    added = sentence.standing_in(_ADDED, sure=True)
    playing = added | sentence.standing_in((*_INTRODUCED, *_RIGHT), sure=True)
    playing |= {at for at in sentence.standing_in(_LISTED) if sentence.names[at].is_known}
    is_bare = not playing
    if playing and names_are_due:  # "I'm Sam, I like trains, and he's Tom"
        playing |= sentence.in_plain_clauses()
    for group in sentence.in_company():
        if any(sentence.names[at].is_known for at in group):
            playing |= group
        elif names_are_due:
            playing |= {at for at in group if not words.is_english(sentence.names[at].written)}
    if names_are_due and not (playing or wrong or leaving):
        playing = sentence.taking_part(words)
    joining = sentence.written(playing - wrong - leaving - sentence.standing_in(_OWNER))
    if typed and names_are_due and is_bare and len(listed := words.as_typed(text)) > len(joining) > 0:
        joining = listed
    if not (joining or wrong or leaving):
        known = sentence.written({at for at, name in sentence.names.items() if name.is_known})
        return Introduction(words.as_typed(text) if typed and names_are_due else [], mentioned=known, is_bare=True)
    if spellings:  # "Shivon, S-I-O-B-H-A-N" is one person
        joining = joining[-1:]
    if len(joining) == 1 and (letter := _LETTER.search(text)):
        joining = [words.spelled_with(joining[0], letter[1].lower())]
    adds = bool(joining) and bool(added or _ONE_MORE.search(sentence.shape))
    is_said_outright = bool(wrong or leaving) or not is_bare
    return Introduction(
        joining,
        sentence.written(leaving),
        sentence.written(wrong),
        is_bare=not is_said_outright,
        adds=adds,
        objects=len(joining) == 1 and not adds and bool(_OBJECTION.match(sentence.shape)),
        has_second_thoughts=len(joining) == 1
        and not adds
        and bool(spellings or _SECOND_THOUGHTS.search(sentence.shape)),
        has_unnamed_speaker=bool(
            re.search(r"(?<!it s )\bme (?:and|plus|, @ (?:,|and)) |and (?:me|myself|i) (?:\.|are)", sentence.shape)
        ),
    )


class _Sentence:
    """Its `shape` is its plain words with "@" for each possible name; `names` has those by their place in the shape."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.shape = ""
        self.names: dict[int, Piece] = {}
        for piece in (*pieces, Piece(".")):
            if piece.could_be_name:
                self.names[len(self.shape)] = piece
            self.shape += "@ " if piece.could_be_name else _apart(piece)

    def standing_in(self, places: Sequence[str], *, sure: bool = False) -> set[int]:
        """The names in one of these places. `sure` leaves out those that are only wondered about."""
        matches = (match for place in places for match in re.finditer(rf"(?<![^ ]){place}(?![^ ])", self.shape))
        stated = (match for match in matches if not (sure and self._is_in_doubt(match)))
        return {at for match in stated for at in self._names_between(*match.span(1))}

    def in_company(self) -> list[set[int]]:
        """The names of a text that has only small words beside them, or of each such sentence that lists several."""
        if _COMPANY.fullmatch(self.shape):
            return [] if _ADDRESSED.fullmatch(self.shape) else [set(self.names)]
        parts = (part for part in re.finditer(r"[^.]*\. ", self.shape) if _COMPANY.fullmatch(part[0]))
        groups = ((self._names_between(*part.span()), part[0]) for part in parts)
        return [names for names, part in groups if len(names) > 1 or re.search(r"\b(?:said|it s|me) ", part)]

    def taking_part(self, words: NameWords) -> set[int]:
        """The known names, if the text is about taking part: "you can put Maya", "Zoe makes three"."""
        others = set(re.findall(r"\w+", self.shape))
        is_everyday = all(map(words.lexicon.is_everyday_talk, others - _CUES - _BESIDE_CUES - {*_RELATIONS.split("|")}))
        if others & _CUES and is_everyday and not _SAYS_OTHERWISE.search(self.shape):
            return {at for at, name in self.names.items() if name.is_known}
        return set()

    def in_plain_clauses(self) -> set[int]:
        """The known names in those clauses that have only small words beside them."""
        clauses = re.finditer(r".*?(?:[,.] |(?<= )and )", self.shape)
        places = (self._names_between(*clause.span()) for clause in clauses if _COMPANY.fullmatch(clause[0]))
        return {at for names in places for at in names if self.names[at].is_known}

    def written(self, places: set[int]) -> list[str]:
        return list(dict.fromkeys(tidied(self.names[at].written) for at in sorted(places)))

    def _is_in_doubt(self, match: re.Match[str]) -> bool:
        return bool(_IN_DOUBT.search(self.shape[: match.start()])) and not match[0].startswith("forget")

    def _names_between(self, start: int, end: int) -> set[int]:
        return {at for at in self.names if start <= at < end}


def _apart(piece: Piece) -> str:
    """The piece's word and a space, with "I'm", "we've" and the like as two words."""
    word = re.sub(r"'(?=(?:m|re|ve|ll|d)$)", " ", piece.written.lower())
    return "".join(f"{plain_word} " for part in word.split() if (plain_word := Piece(part).word))


def _without_descriptions(pieces: list[Piece]) -> list[Piece]:
    """With "mum" as a mere relation in "my mum Sue" and "Sue, she's my mum", but a name in "Sue and my mum"."""
    described = []
    for at, piece in enumerate(pieces):
        before = [each.word for each in pieces[max(0, at - 2) : at]]
        first, _, rest = piece.written.partition(" ")
        is_somebodys = bool(before) and re.fullmatch(f"{_WHOSE}|a", before[-1]) is not None
        is_somebodys |= at > 1 and before[-1] == "s" and pieces[at - 2].could_be_name
        if not (is_somebodys and Piece(first).is_family_title):
            described.append(piece)
        elif rest:
            described += [Piece("mother"), Piece(rest, could_be_name=True, is_known=True)]
        else:
            is_listed = "and" in (before[0], *(each.word for each in pieces[at + 1 : at + 2]))
            is_alone = sum(each.could_be_name for each in pieces) == 1
            described.append(piece if is_listed or is_alone else Piece("mother"))
    return described
