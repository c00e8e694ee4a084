"""Whose word was it? A voice may start a question, and the table has the last word."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain import wording as lines
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.moves import ChainMoves, Correction
from voicegame.games.chain.prompts import categories_line, turn_line
from voicegame.hearing.heard import Heard
from voicegame.hearing.voices.table import shouter
from voicegame.hearing.voices.voice import Voice
from voicegame.host.adjusting import adjust
from voicegame.host.questions import NEEDED, OFFER, Policy, Question, which_player
from voicegame.rules import chain
from voicegame.talk import adjustments, commands
from voicegame.talk.answers import Turn, Verdict
from voicegame.talk.expecting import expectation_for
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.requests import Request, Targets
from voicegame.talk.weighing import LEGAL, weigh
from voicegame.voice.cues import Cue

_LATE_SECONDS = 3
_LIGHT = Policy(3.5, times=2)
_WAIVERS = (adjustments.HELPING, adjustments.VOICES_OFF)
_YES = (commands.YES, commands.ACCEPT, *_WAIVERS)
_NO = (commands.NO, commands.UNDO)  # "that wasn't me"


class Attribution:
    def __init__(self, moves: ChainMoves, clock: TurnClock, in_doubt: Turn) -> None:
        """`in_doubt` is the turn, with yes and no among its commands."""
        self._moves, self._party, self._clock, self._turn = moves, moves.party, clock, in_doubt
        self._again: Verdict | None = None  # the word, if it was said again at the last question

    async def seat_of(self, verdict: Verdict, state: chain.State, passed_over: list[Heard]) -> int | None:
        """Which of those who may answer said the word, by name, voice or question. Other speech is `passed_over`."""
        name = await self._speaker_of(verdict, state, passed_over)
        return self._moves.game.players.index(name) if name in self._people(state) else None

    async def _speaker_of(self, verdict: Verdict, state: chain.State, passed_over: list[Heard]) -> str | None:
        people, word = self._people(state), verdict.word or ""
        named = self._party.table.seat_of(verdict.player or "")
        if len(people) == 1 or named in people:
            return people[0] if len(people) == 1 else named
        guess, is_sure = shouter(verdict.voice, people, self._holders(state, verdict) or people)
        if is_sure:
            return guess
        policy = OFFER if verdict.voice.is_stranger else NEEDED
        question = Question(lines.who_said(word, guess), policy=policy, passed_over=passed_over)
        reply = await self._ask(question, word, people, guess)
        if guess and means(reply, *_NO):
            reply = await self._ask(replace(question, text=lines.who_said(word)), word, people, None)
        return reply if isinstance(reply, str) else None

    def is_anothers(self, voice: Voice) -> bool:
        """Whether it is plainly not the voice of the one whose turn it is, nor of a helper whom the table allows."""
        is_doubted = self._moves.player_on_turn in voice.not_from and not self._party.settings.table.helping
        return is_doubted or voice.is_stranger

    def whose_cards(self, request: Request) -> str | None:
        """Whom "my cards" means, if that is known not to be simply the one whose turn it is. A guess will do."""
        fits = request.voice.likelihoods if self._moves.player_on_turn in request.voice.not_from else {}
        return request.player or request.speaker or max(fits, key=fits.__getitem__, default=None)

    async def unless_stolen(self, verdict: Verdict) -> Verdict | None:
        """The word, if it is to be played for the one whose turn it is. The host asks about a plainly other voice."""
        (name, *rivals), voice, voices = self._people(self._moves.state), verdict.voice, self._party.voices
        if rivals or not self.is_anothers(voice):
            return verdict
        speaker = await self._ask_in_a_turn(lines.was_that_you(name), verdict, name, is_addressed=True)
        if speaker != name:
            if speaker:
                voices.learn(speaker, voice)
            self._go_on(self._party.variety.once(lines.HELPING_CAN_BE_FINE) if speaker else "")
            return None
        verdict = replace(verdict, voice=(self._again or verdict).voice)
        if self.is_anothers(verdict.voice):
            voices.note_mistake(name)
        return verdict

    async def take_if_late(self, heard: Heard, verdict: Verdict) -> bool:
        """Ask about a word that may belong to whoever has just run out of time, and play it as the table says."""
        moves, history, speaker = self._moves, self._moves.game.history, heard.voice.speaker
        number, present = moves.last_word_or_draw(), moves.player_on_turn
        is_moot = verdict.request or moves.state.mode.is_shared
        if is_moot or number is None or not isinstance(history.moves[number], chain.TimeOut):
            return False
        state = history.before(number)
        ran_out = [name for name in self._people(state) if name != present]
        is_theirs = ran_out == [speaker] and not self._party.settings.table.helping
        if not ran_out or not (is_theirs or self._is_just_after(heard, ran_out)):
            return False
        earlier = weigh(heard, moves.turn_of(state))
        owners = [name for name in self._holders(state, earlier) if name in ran_out and earlier.kind in LEGAL]
        may_play = verdict.kind in LEGAL and not heard.is_late
        owner = speaker if speaker in owners else owners[0] if len(owners) == 1 else None
        offered = present if may_play and (owner is None or speaker == present) else owner
        if offered is None:
            return False
        moves.session.hush()
        self._clock.hold(heard.start)
        moves.ran_out_at, word = None, verdict if offered == present else earlier
        text = lines.was_that_you(offered) if offered == present else lines.came_late(word.word or "", offered)
        name = await self._ask_in_a_turn(text, word, offered, is_addressed=offered == present)
        if name in owners:
            moves.go_back(number)
            moves.play_word(moves.game.players.index(name), earlier)
        elif name == present and (now := weigh(heard, self._turn)).kind in LEGAL:
            moves.play_word(moves.state.turn, now)
        else:
            self._go_on()
        return True

    def _is_just_after(self, heard: Heard, ran_out: Sequence[str]) -> bool:
        """A pipe has no seconds to go by, and a line typed under a name needs none."""
        ran_out_at = self._moves.ran_out_at
        is_soon = heard.is_late or (ran_out_at is not None and heard.start < ran_out_at + _LATE_SECONDS)
        if heard.voice.is_certain:
            return is_soon and heard.voice.speaker in ran_out
        return is_soon and (heard.is_late or not self._moves.session.stage.scripted)

    async def _ask_in_a_turn(self, text: str, verdict: Verdict, offered: str, *, is_addressed: bool) -> str | None:
        """Whose word it is to be. The word again is a yes from whoever is addressed, and a new one ends the matter."""
        session, word, self._again = self._moves.session, verdict.word or "", None

        def takes(heard: Heard) -> bool:
            other = weigh(heard, self._turn)
            if other.kind in LEGAL and self._party.lexicon.same_word(word, other.word or ""):
                self._again = other if is_addressed and heard.voice.speaker in (None, offered) else None
                return self._again is not None
            is_a_reply = means(other.request, *_YES, *_NO, commands.CREDIT, *commands.AT_ANY_QUESTION)
            if goes_on := other.kind in LEGAL or bool(other.request and not (is_a_reply or other.request.is_guess)):
                session.put_back([heard])
            return goes_on

        expectation = expectation_for(self._turn) if session.has_microphone else None
        policy = OFFER if verdict.voice.is_stranger else _LIGHT
        question = Question(text, policy=policy, help=lines.HELP_WITH_WHOSE, takes=takes, expectation=expectation)
        reply = await self._ask(question, word, self._party.table.people, offered, offered if is_addressed else None)
        return offered if self._again else reply if isinstance(reply, str) else None

    async def _ask(
        self, question: Question, word: str, people: Sequence[str], offered: str | None, me: str | None = None
    ) -> Reply | None:
        """The name that the table gives, a yes standing for the one `offered`."""
        about = Request(commands.CREDIT, Targets((offered,) if offered else ()))
        menu = Menu((*_YES, *_NO, commands.CREDIT), shown=("yes", "no"), about=about) if offered else Menu(())
        question = replace(question, menu=menu, cue=Cue.ASK, logged={"word": word, "reason": "who"})
        reply = await which_player(self._party, question, people, word, me)
        if not isinstance(reply, Request):
            return reply
        self._moves.session.log("command", name=reply.name)
        if reply.command in _WAIVERS:
            adjust(self._party, reply)
        if reply.command is commands.CREDIT:
            return reply.player and self._party.table.seat_of(reply.player)
        return offered if reply.command in _YES else reply

    def _go_on(self, remark: str = "") -> None:
        if not self._moves.session.has_input:
            self._moves.session.say(remark, turn_line(self._moves), categories_line(self._moves))

    def _people(self, state: chain.State) -> list[str]:
        return [self._moves.game.players[seat] for seat in self._moves.answerers(state)]

    def _holders(self, state: chain.State, verdict: Verdict) -> list[str]:
        seats = self._moves.answerers(state)
        return [self._moves.game.players[seat] for seat in seats if state.card_for(seat, verdict.fits)]


def credit(moves: ChainMoves, name: str) -> None:
    """Give a person's last word to that player, if they could have played it or had just run out. Else undo it."""
    if (last := moves.last_word_of_a_person()) is None:
        return
    (number, play), history, names = last, moves.game.history, moves.game.players
    voice, earlier = moves.party.voices.voice_of(play), moves.last_word_or_draw(before=number)
    draws = [earlier] if earlier is not None and isinstance(history.moves[earlier], chain.TimeOut) else []
    for at in (number, *draws):
        if names.index(name) in moves.answerers(history.before(at)):
            moves.go_back(at, Correction(play.word, player=name, voice=voice))
            return
    moves.go_back(number)
    moves.party.voices.learn(name, voice)
    moves.session.say(Cue.UNDO, lines.undone([play.word]))
