"""The Roll tab: a token rolled by hand or in bulk, and its tally beside the exact odds."""

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets

from monolab._display import counted, escape, percent, signed
from monolab.deck import CARD_ORDER
from monolab.drawing.board import pieces
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.painter import Box, Painter
from monolab.odds.steps import Steps
from monolab.widgets.base import Panel, Worker, classed
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.column import drawing
from monolab.widgets.explorer.places import Places
from monolab.widgets.explorer.scene import ExplorerTab, Redraw, Scene, how_to_get_cards, paragraphs
from monolab.widgets.explorer.setting import Setting

if TYPE_CHECKING:
    from monolab.odds.simulation.one_token import OneToken

_BATCHES = (10, 1_000, 100_000)
_STEP = 5_000


class RollView(ExplorerTab):
    """A tally belongs to one setting, so any change of setting starts it again."""

    title = "Roll"

    def __init__(self, panel: Panel, redraw: Redraw, seed: int) -> None:
        self.worker = Worker(panel)
        self.walker: OneToken | None = None
        self._panel, self._redraw, self._seed = panel, redraw, seed
        self._setting: Setting | None = None
        self.roll = panel.button("Roll", self._throw, button_style="primary")
        self.batches = {n: panel.button(f"×{n:,}", partial(self._run, n)) for n in _BATCHES}
        self.restart = panel.button("Reset", self._restart)
        plays = 0, *sorted(CARD_ORDER)
        self.cards = {card: panel.button("", partial(self._play, card)) for card in plays}
        for button in self.cards.values():
            button.layout = ipywidgets.Layout(width="auto", display="none")
        self._story = ipywidgets.HTML(_dom_classes=["ml-unseen", "ml-live"])
        super().__init__(
            classed("ml-row", [self.roll, *self.batches.values(), self.restart]),
            self.worker.bar,
            self._story,
            *self.cards.values(),
        )

    def follow(self, setting: Setting, picked: Places) -> None:
        """Forget the tally, if it was made under another setting."""
        if setting.in_effect != self._setting:
            self._setting = setting.in_effect
            self._forget()

    def _forget(self) -> None:
        self.worker.cancel()
        self.walker = None
        for button in self.cards.values():
            button.layout.display = "none"

    def _restart(self) -> None:
        self._forget()
        self._redraw()

    def _throw(self) -> None:
        if self.walker and not (self.walker.waiting or self.worker.busy):
            if len(self.walker.throw().stops) == 1:
                self.walker.play(0)
            self._redraw()
            if self.walker.waiting:  # Pressing Enter again then spends no card.
                self._panel.focus_on(self.cards[0])

    def _play(self, card: int) -> None:
        throw = self.walker and self.walker.waiting
        if self.walker and throw and card in throw.stops and not self.worker.busy:
            self.walker.play(card)
            self._redraw()
            self._panel.focus_on(self.roll)

    def _run(self, rolls: int) -> None:
        def arrive(walker: "OneToken") -> None:
            self.walker = walker
            self._redraw()

        if self.walker is None or self.worker.busy:
            return
        if rolls <= _BATCHES[1]:
            arrive(self.walker.after(rolls))
        else:
            self.worker.start(partial(_rolling, self.walker, rolls), arrive, self._redraw)

    def _walker(self, scene: Scene) -> "OneToken":
        from monolab.odds.simulation.one_token import OneToken

        if self.walker is None:
            self.walker = OneToken(scene.odds, self._seed)
            self._seed = (self._seed + 1) % 10**9
        return self.walker

    def on_board(self, scene: Scene) -> dict[str, Any]:
        walker = self._walker(scene)
        framed = {walker.token.position: palette.RED}
        if throw := walker.waiting:
            framed = dict.fromkeys(throw.stops.values(), palette.BLUE) | {
                throw.stops[0]: palette.INK
            }
        return {"highlights": framed, "tokens": [(walker.token.position, pieces.Piece())]}

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        walker, exact = self._walker(scene), scene.odds.floats
        self._offer(scene, walker)
        rolls = walker.rolls
        seen = [count / max(rolls, 1) for count in walker.tally]
        hits = round(scene.share(walker.tally))
        score = (
            f"{scene.name}: {hits:,} of your {counted(rolls, 'roll')} "
            f"({percent(scene.share(seen))}). The model says {percent(scene.share(exact))}."
        )
        if walker.dice or not rolls:
            table, box = box.cut("top", 76)
            drawing(painter, table, partial(_paint_table, walker))
            line, box = box.cut("top", 58)
            painter.words(" ".join(walker.story) or "Press Roll to throw the dice.", line, 17)
        else:
            box = centre.heading(painter, box, f"After {rolls:,} rolls", score)
            if walker.hand:
                table, box = box.cut("top", 52)
                drawing(painter, table, partial(_paint_table, walker))
        self._story.value = escape(" ".join(walker.story))
        self.insets = [centre.columns(box, scene.board, seen, exact, "Your tally")]
        if walker.waiting:
            return paragraphs(f"{walker.story[-1]} Choose a card, or none.", style="ml-muted")
        notes = []
        if rolls:
            worst = max(range(len(seen)), key=lambda n: abs(seen[n] - exact[n]))
            notes += [
                score,
                f"The largest gap is at {scene.board.labels[worst]}: {percent(seen[worst])} "
                f"against {percent(exact[worst])}.",
            ]
        if walker.departures:
            notes.append(
                f"You played {walker.departures:,} of your rolls differently from the strategy, "
                "and the model does not know that."
            )
        if scene.setting.rolls:
            notes.append(f"A new game starts after every {counted(scene.setting.rolls, 'roll')}.")
        if not scene.setting.has_cards:
            hint = f"You have no cards to play. {how_to_get_cards(scene.setting)}"
        else:
            hint = (
                "Many rolls at once are played by the strategy. A new setting starts a new tally."
            )
        return paragraphs(*notes) + paragraphs(hint, style="ml-muted")

    def _offer(self, scene: Scene, walker: "OneToken") -> None:
        throw = walker.waiting
        self.roll.disabled = bool(throw)
        for card, button in self.cards.items():
            with button.hold_sync():
                if throw and card in throw.stops:
                    advised = card == throw.advice
                    play = f"Play {signed(card)}" if card else "No card"
                    text = f"{play}: {scene.board.names[throw.stops[card]]}"
                    button.description = f"{text} (strategy)" if advised else text
                    button.button_style = "primary" if advised else ""
            button.layout.display = None if throw and card in throw.stops else "none"


def _rolling(walker: "OneToken", rolls: int) -> Steps["OneToken"]:
    for done in range(0, rolls, _STEP):
        yield done / rolls
        walker = walker.after(_STEP)
    return walker


def _paint_table(walker: "OneToken", painter: Painter, box: Box) -> None:
    """The dice and the hand, side by side."""
    size, (x, y) = box.height * 0.72, box.middle
    dice = walker.dice or ()
    pitch = min(size * 0.92, (box.width - 2.9 * size) / max(len(walker.hand), 1))
    gap = size * 0.5 if dice and walker.hand else 0
    x -= (len(dice) * size * 1.2 + gap + len(walker.hand) * pitch) / 2
    for face in dice:
        pieces.paint_die(painter, (x + size * 0.6, y), face, size)
        x += size * 1.2
    for n, card in enumerate(walker.hand):
        pieces.paint_card(painter, (x + gap + pitch * (n + 0.5), y), card, size * 1.15)
