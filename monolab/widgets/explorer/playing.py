"""A game with the student's own deck and dice."""

from collections.abc import Callable
from contextlib import suppress

from monolab.classwork.work.games import SavedGames
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError
from monolab.games.classic import Game, StrongBot
from monolab.games.lengths import short_deal, short_rounds
from monolab.games.open_table import MAX_NAME
from monolab.rules import Rules
from monolab.widgets.design import Design
from monolab.widgets.play import coach_by_default
from monolab.widgets.play.app import Play
from monolab.widgets.play.options import CLASSIC, DECK, DESIGNED, ClassicOptions
from monolab.widgets.play.seating import Seating
from monolab.widgets.play.setup import Setup

_BOT = "Strong bot"


class DesignPlay(Play):
    """A short game against a bot, by what `rules()` gives. New game offers the design too."""

    def __init__(self, rules: Callable[[], Rules], work: Work) -> None:
        self._rules = rules
        super().__init__(None, coach_by_default(), work, self._first_table)

    def _first_table(self) -> Seating:
        """The student's last game goes on, if it is unfinished and has this design."""
        rules = self._rules()
        for saved in SavedGames(self._work).listing()[:1]:
            with suppress(MonolabError):
                seating = Seating.resumed(saved)
                if seating.game.position.rules == rules and not seating.game.over:
                    return seating
        first_name = (self._work.name.split() or ["Ada"])[0][:MAX_NAME]
        players = first_name, _BOT
        rounds, deal = short_rounds(len(players)), short_deal(rules.board, len(players))
        return Seating(Game(players, rules, rounds=rounds, deal=deal), {1: StrongBot()})

    def _form(self) -> Setup:
        is_new = self._setup is None
        form = super()._form()
        if is_new:
            self._offer_design(form.classic)
            form.classic.board.label = DESIGNED
            form.kind.value = DECK if self._rules().strategy_deck else CLASSIC
        return form

    def _offer_design(self, options: ClassicOptions) -> None:
        rules = self._rules()
        options.offer_design(Design(rules.deck, rules.dice), rules.board)
