"""From an answer to a move, a question or a refusal."""

from dataclasses import replace

from voicegame.games.chain import wording as lines
from voicegame.games.chain.answers import Kind, Verdict
from voicegame.games.chain.meant import Meant
from voicegame.games.chain.moves import ChainMoves
from voicegame.games.chain.prompts import categories_line, turn_line
from voicegame.games.chain.turn import TurnFlow
from voicegame.hearing.heard import Heard
from voicegame.host.questions import which_player
from voicegame.talk.intents import plain
from voicegame.voice.cues import Cue
from voicegame.words.judgement import Reason

_MISSES_GIVEN_BACK = 3  # or steady noise would stop the clock for good


class Answering:
    def __init__(self, moves: ChainMoves, flow: TurnFlow) -> None:
        self._moves, self._session, self._flow = moves, moves.session, flow

    async def take(self, answer: Meant) -> None:
        """Deal with anything that is no command."""
        flow = self._flow
        if answer.verdict.kind is Kind.IGNORED or not flow.turn.cards:
            self._pass_over(answer)
            return
        if answer.verdict.kind is Kind.MISSED:
            self._miss(answer)
            return
        if flow.free_for_all:
            answer = flow.free_for_all.signed(answer)
            if flow.free_for_all.is_too_early(answer):
                self._call_too_early(answer)
                return
            if flow.doubt and flow.doubt.is_about_a_word and flow.free_for_all.keeps_waiting(answer, flow.doubt):
                return
        was_prompting = flow.is_prompting
        flow.interrupt(answer.start)
        flow.tries.note(answer.speech)
        if answer.verdict.kind is Kind.ACCEPTED:
            await self.accept(answer.verdict)
        elif answer.verdict.kind is Kind.ASK:
            word = answer.verdict.word or ""
            flow.ask_about(answer.verdict, lines.did_you_say(word) if answer.speech else lines.is_that_your_word(word))
        else:
            self._refuse(answer, was_prompting)

    async def accept(self, verdict: Verdict) -> None:
        """Play a legal word for whoever said it, if they hold a card for it."""
        moves, passed_over = self._moves, list[Heard]()
        seat = await self.speaker_of(verdict, passed_over)
        if seat is not None and moves.state.card_for(seat, verdict.fits):
            moves.play_word(seat, verdict, self._flow.clock.seconds_left(self._session.now))
            return
        if seat is None:
            self._session.say(turn_line(moves))
        else:
            name = moves.game.players[seat]
            refused = replace(verdict, player=name, reason=Reason.CATEGORY)
            self._say_refusal(refused, lines.no_card_for(name, verdict.word or ""))
        self._session.put_back(passed_over)

    async def speaker_of(self, verdict: Verdict, passed_over: list[Heard] | None = None) -> int | None:
        """The seat of whoever said the word; the host asks if need be. Other speech is added to `passed_over`."""
        names, seats = self._moves.game.players, self._moves.answerers(self._moves.state)
        people = [names[seat] for seat in seats]
        if len(people) == 1:
            return seats[0]
        name, word = verdict.player if verdict.player in people else None, verdict.word or ""
        if name is None:
            self._session.log("asked", word=word, reason="who")
            name = await which_player(self._session, lines.who_said(word), people, passed_over, about=word)
        return None if name is None else names.index(name)

    def count_failure(self) -> None:
        if self._flow.tries.calls_for_spelling():
            self._session.say(lines.OFFER_SPELLING)

    def _miss(self, answer: Meant) -> None:
        """Show at once that a try could not be made out, and give its time back. The second time, help."""
        flow, session = self._flow, self._session
        flow.tries.note_miss()
        session.cue(Cue.MISSED)
        session.log("missed")
        if flow.tries.misses <= _MISSES_GIVEN_BACK:
            flow.clock.hold(answer.start)
        if flow.tries.misses == 2:
            session.say(self._moves.party.variety.once(lines.HELP_WITH_A_MISS, later=lines.ONCE_MORE))

    def _refuse(self, answer: Meant, was_prompting: bool) -> None:
        turn, verdict = self._flow.turn, answer.verdict
        cards = turn.hands.get(verdict.player or "", turn.cards)
        self._say_refusal(verdict, lines.refusal(self._moves.party.variety, verdict, turn.letter, cards))
        if answer.speech and was_prompting:
            self._session.say(turn_line(self._moves), categories_line(self._moves))
        elif answer.speech:
            self.count_failure()

    def _say_refusal(self, verdict: Verdict, text: str) -> None:
        self._flow.tries.note_refusal(verdict)
        line = self._session.say(Cue.REFUSE, text)
        self._session.log_at_start(line, "refused", word=verdict.word, reason=verdict.reason and verdict.reason.value)

    def _call_too_early(self, answer: Meant) -> None:
        if answer.verdict.kind is Kind.ACCEPTED:
            self._flow.clock.hold(answer.start)
            self._session.say(lines.TOO_EARLY)

    def _pass_over(self, talk: Meant) -> None:
        """Let speech pass in silence, but answer whoever types: they were talking to the host."""
        flow, source, moves = self._flow, talk.source, self._moves
        flow.note_talk(talk.start)
        is_claim = flow.free_for_all and isinstance(source, Heard) and flow.free_for_all.takes_as_claim(source)
        if is_claim or talk.speech:
            return
        if not flow.turn.cards:
            self._session.say(lines.whose_turn(moves.player_on_turn))
        elif seated := next((name for name in flow.turn.players if plain(name) == plain(source.text)), None):
            self._session.say(lines.seated_name(seated))
        else:
            self._session.say(moves.party.variety.not_understood(lines.WHAT_TO_SAY))
