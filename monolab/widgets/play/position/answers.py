"""What the editor says of a position: the chance of a visitor, the next roll, and who will win."""

from collections.abc import Sequence

import ipywidgets

from monolab._display import escape, estimated, listed
from monolab.drawing.board.game_data import Look
from monolab.games.classic import Game
from monolab.games.classic.visits import chance_of_visit
from monolab.widgets.base import classed
from monolab.widgets.play.classic import notes, odds
from monolab.widgets.play.position.fields import Bind, fields

_FOLLOWING = (
    ("this deed's group", "group"),
    ("this deed", "deed"),
    ("any of this player's deeds", "owned"),
)
"""The targets that follow the deed or the player on show."""


class Answers:
    def __init__(self, game: Game, bind: Bind, coach: bool) -> None:
        board = game.board
        targets = [(f"the {group} group", members) for group, members in board.groups.items()]
        self.target = bind(
            ipywidgets.Dropdown(description="Will anyone land on", options=[*_FOLLOWING, *targets]),
            None,
        )
        dodging = bool(game.rules.strategy_deck)
        self.dodging = bind(_tick("They dodge with their cards", dodging), None)
        self.paying = bind(_tick("They pay to leave jail", False), None)
        self.dodging.layout.display = None if dodging else "none"
        self.chances = bind(ipywidgets.ToggleButton(description="Win chances"), None)
        self.next_roll = bind(ipywidgets.ToggleButton(description="Next roll's odds"), None)
        self.toggles = [self.chances, self.next_roll] if coach else [self.next_roll]
        self._visit = ipywidgets.HTML(_dom_classes=["ml-live", "ml-visit"])
        self._assumed = ipywidgets.HTML()
        self.note = ipywidgets.HTML(_dom_classes=["ml-note", "ml-assumed"])
        """It goes under the board, and says what the figures there assume.

        It repeats the main ones, since on a phone the board is then out of sight.
        """
        ticks = fields(self.dodging, self.paying)
        self.box = classed("ml-part", [fields(self.target), self._visit, ticks, self._assumed])

    def show(self, game: Game, seat: int, deed: int | None) -> Look:
        """Answer for this player, and give what the board should show."""
        places = self._places(game, seat, deed)
        self._show_visit(game, seat, places)
        look, said, view = Look(deed, framed=places), list[str](), game.table_view()
        if self.next_roll.value:
            figures, assumed = odds.next_roll(view)
            look = look._replace(deed=None, figures=figures)
            ends = listed(f"{place} at {chance}" for place, chance in figures.rows[:3])
            said += [f"The likeliest ends of {view.roller}'s next roll are {ends}.", assumed]
        if self.chances.value:
            chances, assumed = odds.win_chances(view)
            look = look._replace(chances=chances)
            each = (f"{name} {estimated(p)}" for name, p in zip(game.players, chances, strict=True))
            said += [f"To win: {listed(each)}.", assumed]
        self.note.value = escape(" ".join(said))
        return look

    def _places(self, game: Game, seat: int, deed: int | None) -> Sequence[int]:
        match self.target.value:
            case "owned":
                return game.deeds(seat)
            case "deed":
                return [deed] if deed is not None else []
            case "group":
                return next((group for group in game.board.groups.values() if deed in group), ())
        return self.target.value

    def _show_visit(self, game: Game, seat: int, places: Sequence[int]) -> None:
        others = [place for other, place in enumerate(game.positions) if other != seat]
        self.paying.layout.display = None if game.board.in_jail in others else "none"
        if not places:
            self._visit.value = notes.paragraph(f"{game.players[seat]} has no deeds yet.")
            self._assumed.value = ""
            return
        jail = "pay" if self.paying.value else "stay"
        found = chance_of_visit(game, places, seat, jail=jail, dodging=self.dodging.value)
        each = listed(f"{name} {odds.rounded(p)}" for name, p in found.by_player.items())
        detail = f"Each alone: {each}." if len(found.by_player) > 1 else ""
        if not found.by_player:
            detail = found.assumptions[0]
        self._visit.value = (
            f"<p><b>{odds.rounded(found.chance)}</b> <span>{escape(found.question)}. "
            f"{escape(detail)}</span></p>"
        )
        exact = f"It is exactly {found.chance}."
        self._assumed.value = notes.small_print([*found.assumptions, exact])


def _tick(text: str, value: bool) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(value, description=text, indent=False)
