"""The referee of one turn: it accepts, asks about or refuses each answer, and lets the table overrule it."""

from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voicegame.games.chain import wording as lines
from voicegame.games.chain.attribution import Attribution, credit
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves, Correction
from voicegame.games.chain.prompts import categories_line, turn_line
from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.voices.model import are_two_people
from voicegame.hearing.voices.voice import UNKNOWN
from voicegame.host import wording as common
from voicegame.host.questions import Policy, Question, ask, ask_yes_or_no
from voicegame.host.spelling import take_spelling
from voicegame.host.stage import Line
from voicegame.talk import commands
from voicegame.talk.answers import IGNORED, Kind, Verdict, read_correction
from voicegame.talk.expecting import expectation_for
from voicegame.talk.menu import Menu, means
from voicegame.talk.requests import Request
from voicegame.talk.sureness import is_clear
from voicegame.talk.text import plain
from voicegame.talk.weighing import in_reply_to, weigh
from voicegame.voice.cues import Cue
from voicegame.words.judgement import Reason

_IN_DOUBT = Policy(3.5, times=2)
_MISSES_GIVEN_BACK = 3  # or steady noise would stop the clock for good
_FAILURES_BEFORE_SPELLING = 2
_NAME_HOLDS_SECONDS = 4  # said alone, for a word that follows it
_JUMPING_THE_CUE_SECONDS = 0.15  # the start of speech is not known more exactly
_APPEAL_SECONDS = 12  # a refusal can still be overruled this long after the turn ran out
_SIMILAR = 50


@dataclass(frozen=True)
class JudgedInput:
    verdict: Verdict
    start: float
    heard: Heard | None = None  # None for a correction

    @property
    def speech(self) -> Heard | None:
        """What the recogniser made of it; None if it was typed or is a correction."""
        return self.heard if self.heard and not self.heard.typed else None


class Referee:
    def __init__(self, moves: ChainMoves, clock: TurnClock, prompt: Line, appealable: Verdict | None) -> None:
        """`appealable` is the last refusal of the turn before, if that ran out."""
        self._moves, self._party, self._session = moves, moves.party, moves.session
        self._clock, self._prompt, self._appealable, self._began = clock, prompt, appealable, moves.moved_at
        self.turn = moves.turn_of(moves.state)
        self._in_doubt = replace(self.turn, commands=(*self.turn.commands, *commands.REPLIES))
        self.attribution = Attribution(moves, clock, self._in_doubt)
        self.refused: Verdict | None = None  # the latest refusal
        self.has_missed_a_try = False  # the last one could not be made out
        self._last_try: JudgedInput | None = None  # it speaks for its word if that comes again
        self._misses = self._failures = 0
        self._claim: tuple[str, Heard] | None = None  # a name said alone

    @property
    def _refused_word(self) -> str | None:
        return self.refused.word if self.refused else None

    def expectation(self, *, in_doubt: bool = False) -> Expectation | None:
        return expectation_for(self._in_doubt if in_doubt else self.turn) if self._session.has_microphone else None

    def judge(self, heard: Heard, *, in_doubt: bool = False) -> JudgedInput:
        """What an utterance comes to: nothing, if it belongs to the turn before or is another's wrong word."""
        heard = replace(heard, voice=UNKNOWN) if self._moves.state.mode.is_shared else heard  # any voice answers
        turn = replace(self._in_doubt if in_doubt else self.turn, refused=self._refused_word)
        verdict = weigh(heard, turn, self._last_try.speech if self._last_try else None)
        is_for_one_turn = verdict.request is None or verdict.request.name == "pass"
        is_idle = verdict.kind in (Kind.REFUSED, Kind.MISSED) and self.attribution.is_anothers(heard.voice)
        is_void = is_idle or not turn.cards or (is_for_one_turn and self._is_left_over(heard, verdict))
        is_void = is_void and is_for_one_turn and not heard.typed
        return JudgedInput(IGNORED if is_void else verdict, heard.start, heard)

    def interrupt(self, start: float) -> None:
        """Stop talking, and stop the clock where a speaker began: the host's slowness costs nothing."""
        self._session.hush()
        self._clock.hold(start)

    async def take(self, answer: JudgedInput) -> None:
        """Deal with anything that is no request."""
        verdict, was_prompting = answer.verdict, not self._session.has_ended(self._prompt)
        if verdict.kind is Kind.IGNORED or not self.turn.cards:
            self._pass_over(answer)
        elif verdict.kind is Kind.MISSED:
            self._miss(answer)
        elif not self._is_too_early(answer):
            self.interrupt(answer.start)
            self._last_try, self.has_missed_a_try = answer, False
            verdict = replace(verdict, player=verdict.player or self._claimant(answer))
            if verdict.kind is Kind.ACCEPTED:
                await self._accept(verdict)
            elif verdict.kind is Kind.ASK:
                await self._ask_about(replace(answer, verdict=verdict))
            else:
                self._refuse(replace(answer, verdict=verdict), was_prompting)
        elif verdict.kind is Kind.ACCEPTED:
            self._clock.hold(answer.start)
            self._session.say(lines.TOO_EARLY)

    async def hear_out(self, request: Request, judged: JudgedInput) -> None:
        """Carry out a settled request to accept, challenge, credit, correct or spell a word."""
        moves, is_typed = self._moves, judged.speech is None
        match request.command:
            case commands.ACCEPT if not request.text or _is_similar(request.text, self._refused_word):
                await self._overrule(judged.verdict.named_card)
            case commands.ACCEPT | commands.I_SAID:
                await self.correct(Correction(request.text, is_typed))
            case commands.SPELL if letters := await take_spelling(self._party):
                await self.correct(Correction(letters))
            case commands.SPELL:
                self._session.say(lines.NO_LETTERS_HEARD)
            case commands.CREDIT if request.player:
                credit(moves, request.player)
            case _:
                await self._challenge()

    async def correct(self, correction: Correction, *, is_for_this_turn: bool = False) -> None:
        """Take a word given again: for this turn, or else in place of the one just played, which was misheard."""
        moves, verdict = self._moves, read_correction(correction.text, self.turn, correction.is_spelled)
        has_tried = is_for_this_turn or self._last_try or self._misses
        if not has_tried and (last := moves.last_word_of_a_person()):
            number, play = last
            state = moves.game.history.before(number)
            before = read_correction(correction.text, moves.turn_of(state), correction.is_spelled)
            is_similar = _is_similar(play.word, before.word) and before.reason is not Reason.LETTER
            if (is_similar or before.kind is Kind.ACCEPTED) and not await self._is_for_this_turn(verdict, play.word):
                if before.kind is Kind.ACCEPTED and not state.free_for_all:
                    moves.go_back(number)
                    moves.play_word(play.seat, before)
                else:  # the restored turn judges it, and the table can overrule a refusal
                    moves.go_back(number, replace(correction, player=moves.game.players[play.seat]))
                return
        verdict = replace(verdict, player=verdict.player or correction.player, voice=correction.voice)
        await self.take(JudgedInput(verdict, self._session.now))

    async def _accept(self, verdict: Verdict) -> None:
        """Play a legal word for whoever said it, if they hold a card for it."""
        moves, passed_over = self._moves, list[Heard]()
        if (own := await self.attribution.unless_stolen(verdict)) is None:
            return
        seat = await self.attribution.seat_of(verdict := own, moves.state, passed_over)
        if seat is not None and moves.state.card_for(seat, verdict.fits):
            moves.play_word(seat, verdict, self._clock.seconds_left(self._session.now))
            return
        if seat is None:
            self._session.say(turn_line(moves))
        else:
            name = moves.game.players[seat]
            self._say_refusal(replace(verdict, player=name, reason=Reason.CATEGORY), lines.no_card_for(name, verdict))
        self._session.put_back(heard for heard in passed_over if not heard.typed)

    async def _ask_about(self, doubted: JudgedInput) -> None:
        """Ask "did you say ...?", and go on listening for words. A rival's keeps its place until this is settled."""
        verdict, word, since = doubted.verdict, doubted.verdict.word or "", self._session.now
        replies: list[JudgedInput] = []
        rivals: list[Heard] = []

        def takes(heard: Heard) -> bool:
            reply = self.judge(heard, in_doubt=True)
            other = reply.verdict
            is_anothers = heard.start < since or other.player not in (None, verdict.player)
            is_anothers = is_anothers or are_two_people(verdict.voice, heard.voice)
            if self.turn.hands and other.word not in (None, word) and is_anothers:
                rivals.append(heard)
            elif other.kind is Kind.MISSED:
                self._miss(reply)
            elif other.kind is not Kind.IGNORED and not means(other.request, *commands.AT_ANY_QUESTION):
                replies.append(replace(reply, verdict=in_reply_to(word * (heard.start >= since), other, self.turn)))
            return bool(replies)

        question = Question(
            lines.did_you_say(word) if doubted.speech else lines.is_that_your_word(word),
            Menu((), shown=("yes", "no")),
            _IN_DOUBT,
            help=lines.HELP_IN_DOUBT,
            if_unanswered=common.TAKEN_AS_NO,
            cue=Cue.ASK,
            logged={"word": word, "reason": "unsure"},
            takes=takes,
            expectation=self.expectation(in_doubt=True),
        )
        revision = self._moves.revision
        if await ask(self._party, question) and replies:
            await self._settle(verdict, replies[0])
        if self._moves.revision == revision:
            self._session.put_back(rivals)

    async def _settle(self, doubted: Verdict, reply: JudgedInput) -> None:
        request = reply.verdict.request
        if request is None:
            await self.take(reply)
        elif request.command not in (*commands.REPLIES, commands.ACCEPT) or (
            means(request, commands.ACCEPT) and request.text
        ):
            self._session.put_back([reply.heard] if reply.heard else [])
        else:
            self._session.hush()
            self._session.log("command", name=request.name)
            if request.command is commands.NO:
                self._session.say(lines.SAY_IT_AGAIN)
                self._count_failure()
            else:
                await self._accept(replace(doubted, player=request.player or doubted.player))

    async def _overrule(self, named_card: str | None) -> None:
        """Count the word just refused. If its turn has run out, the draw is undone, but only once the card is known."""
        moves, refused, state = self._moves, self.refused, self._moves.state
        number = len(moves.game.history.moves)
        if refused is None and self._appealable and self._session.now < moves.moved_at + _APPEAL_SECONDS:
            refused, number = self._appealable, moves.last_word_or_draw() or 0
            state = moves.game.history.before(number)
        if refused is None:
            self._session.say(lines.NOTHING_TO_ACCEPT)
            return
        refused = replace(refused, named_card=named_card or refused.named_card)
        seat = await self.attribution.seat_of(refused, state, [])
        if seat is not None and (card := await moves.card_to_overrule_with(state, seat, refused)):
            moves.go_back(number)
            moves.overrule(seat, card, refused)
        else:
            self._session.say(turn_line(moves))

    async def _challenge(self) -> None:
        """Put the last word or draw to the table, and take it back if it does not count."""
        moves, history = self._moves, self._moves.game.history
        if (number := moves.last_word_or_draw()) is None:
            self._session.say(common.NOTHING_TO_CHALLENGE)
            return
        what = lines.move_name(history.moves[number], history.before(number), moves.game.players)
        if await moves.put_to_the_table(what):
            moves.go_back(number)
            self._session.say(Cue.UNDO, lines.undone([what]))
        else:
            self._session.say(turn_line(moves))

    async def _is_for_this_turn(self, verdict: Verdict, played: str) -> bool:
        """For a word that could stand in for the one just played. If it has this turn's letter too, the host asks."""
        if not self.turn.cards or not verdict.word or verdict.reason in (Reason.LETTER, Reason.USED):
            return False
        self._session.log("asked", word=verdict.word, reason="which")
        return not await ask_yes_or_no(self._party, lines.in_place_of(verdict.word, played))

    def _refuse(self, answer: JudgedInput, was_prompting: bool) -> None:
        cards = self.turn.hands.get(answer.verdict.player or "", self.turn.cards)
        self._say_refusal(answer.verdict, lines.refusal(self._party.variety, answer.verdict, self._moves.state, cards))
        if answer.speech and was_prompting:
            self._session.say(turn_line(self._moves), categories_line(self._moves))
        elif answer.speech:
            self._count_failure()

    def _say_refusal(self, verdict: Verdict, text: str) -> None:
        self.refused = verdict
        line = self._session.say(Cue.REFUSE, text)
        self._session.log_at_start(line, "refused", word=verdict.word, reason=verdict.reason and verdict.reason.value)

    def _count_failure(self) -> None:
        self._failures += 1
        if self._failures == _FAILURES_BEFORE_SPELLING:
            self._session.say(lines.OFFER_SPELLING)

    def _miss(self, answer: JudgedInput) -> None:
        """Show at once that a try could not be made out, and give its time back. The second time, help."""
        self._misses, self.has_missed_a_try = self._misses + 1, True
        self._session.cue(Cue.MISSED)
        self._session.log("missed")
        if self._misses <= _MISSES_GIVEN_BACK:
            self._clock.hold(answer.start)
        if self._misses == 2:
            self._session.say(self._party.variety.once(lines.HELP_WITH_A_MISS, later=lines.ONCE_MORE))

    def _pass_over(self, talk: JudgedInput) -> None:
        """Let speech pass in silence, but answer whoever types: they were talking to the host."""
        said = plain(talk.heard.text) if talk.heard and (talk.heard.typed or is_clear(talk.heard)) else ""
        name = next((name for name in self.turn.players if plain(name) == said), None)
        if talk.heard and name and name in self.turn.hands:
            self._claim = name, talk.heard
        elif talk.speech:
            return
        elif not self.turn.cards:
            self._session.say(self._moves.status())
        else:
            self._session.say(
                lines.seated_name(name) if name else self._party.variety.not_understood(lines.WHAT_TO_SAY)
            )

    def _claimant(self, word: JudgedInput) -> str | None:
        """Whoever said their name alone just before the word, unless plainly another voice said that."""
        claim, self._claim = self._claim, None
        is_same = claim and not are_two_people(claim[1].voice, word.verdict.voice)
        return claim[0] if claim and is_same and word.start < claim[1].end + _NAME_HOLDS_SECONDS else None

    def _is_too_early(self, answer: JudgedInput) -> bool:
        """Whether it came before the cue that opens a free-for-all for everyone at once."""
        if not self.turn.hands or answer.speech is None or self._prompt.cut:
            return False
        return self._prompt.start is None or answer.start < self._prompt.start - _JUMPING_THE_CUE_SECONDS

    def _is_left_over(self, heard: Heard, verdict: Verdict) -> bool:
        """Whether it began too soon, or only says the last word over again, as a table often does during the prompt.

        A player may answer once a word is accepted, but else is named first.
        """
        is_last_word = verdict.kind is Kind.REFUSED and plain(verdict.word or "") == plain(self.turn.last_word)
        if is_last_word and not self._session.has_ended(self._prompt):
            return True
        if self._prompt.cut or (self._moves.follows_a_word and verdict.request is None):
            return heard.start < self._began
        return self._prompt.start is None or heard.start < self._prompt.start


def _is_similar(word: str, other: str | None) -> bool:
    return fuzz.ratio(plain(word), plain(other or "")) >= _SIMILAR
