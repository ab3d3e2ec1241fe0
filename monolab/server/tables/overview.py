"""The tables as the teacher sees them. That may be on a projector, so it is an onlooker's view."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from monolab._display import minus
from monolab._toml import MAX_BYTES
from monolab.board import edition
from monolab.board.loading import EDITIONS
from monolab.games import game_from_json
from monolab.games.hosted import CLOCKS, USUAL_CLOCK
from monolab.games.sending import Mirror, SetUp, view_to_data
from monolab.rules import EXTENSION_WORDS, HOUSE_RULES, Rules, unusual
from monolab.server.pool import Pool
from monolab.server.refusals import RefusedError
from monolab.server.tables import designs
from monolab.server.tables.host import Host
from monolab.server.tables.room import Room
from monolab.site.record import read_record

_GAMES = {"deck": "Strategy Deck", "classic": "Classic", "revised": "Monopoly Revised"}
_LOG_LINES = 12


def choices(site: Path) -> dict[str, Any]:
    return {
        "has_coach": read_record(site).choices.coach,
        "games": _GAMES,
        "extensions": dict(EXTENSION_WORDS),
        "boards": [designs.board_choice(edition(name), name) for name in EDITIONS],
        "board_bytes": MAX_BYTES,
        "examples": designs.examples(),
        "house_rules": {option: rule.sentence for option, rule in HOUSE_RULES.items()},
        "clocks": CLOCKS,
        "usual_clock": USUAL_CLOCK,
    }


def summary(host: Host) -> dict[str, Any]:
    room, watching = host.room, host.watching
    seats = [
        {"student": seat.student, "is_here": seat.student in watching, "stood_in": seat.stood_in}
        for seat in room.plan.seats
    ]
    table = {"id": room.id, "code": room.plan.code, "seats": seats, "state": "gathering"}
    if room.plan.options is None:
        return table
    game = room.game
    return table | {
        "state": "over" if game.over else "playing",
        "game": _GAMES[room.plan.options.game],
        "unusual": _unusual(game.rules) if game.kind == "classic" else "",
        "round": game.round,
        "rounds": game.rounds,
        "moves": len(room.moves),
        "scores": _scores(game),
        "to_act": None if game.over else int(game.to_act),
        "winners": [*map(int, game.winners)],
        "has_review": game.over and game.kind == "classic",
    }


def _unusual(rules: Rules) -> str:
    board, usual = rules.board, Rules().board
    is_usual = replace(board, dice=usual.dice, strategy_deck=None) == usual
    named = [] if is_usual else [f"The board is “{board.name}”."]
    return " ".join(named + unusual(rules))


def _scores(game: Any) -> list[str]:
    if game.kind == "revised":
        return [minus(f"{points:,} points") for points in game.points]
    return [
        "bankrupt" if is_out else game.board.money(game.worth(seat))
        for seat, is_out in enumerate(game.bankrupt)
    ]


async def picture(pool: Pool, room: Room, names: list[str]) -> dict[str, Any]:
    if room.game is None:
        raise RefusedError("That table has not started its game.")
    view = view_to_data(room.game.table_view(), max(len(room.game.events) - _LOG_LINES, 0))
    return await pool.run(_drawn, room.set_up | {"players": names}, view)


def _drawn(set_up: SetUp, seen: dict[str, Any]) -> dict[str, Any]:
    from monolab.widgets.play.screen import screen_class

    mirror = Mirror(set_up)
    mirror.update(seen)
    view = mirror.game.table_view()
    drawn = screen_class(view.kind).picture(view)
    log = [*map(str, view.events)]
    return {"svg": drawn.svg, "alt": drawn.alt, "prompt": view.prompt, "log": log}


async def review(pool: Pool, room: Room, names: list[str]) -> str:
    """It takes seconds, so it is done in many short jobs, and others get their turns."""
    if room.game is None or not room.game.over or room.game.kind != "classic":
        raise RefusedError("The review is for a finished classic or Strategy Deck game.")
    save = json.dumps(json.loads(room.game.to_json()) | {"players": names})
    while (html := await pool.run(_review_on, save)) is None:
        pass
    return html


def _review_on(save: str) -> str | None:
    so_far = next(_review_steps(save))
    return so_far.html(in_widget=True) if so_far.progress == 1 else None


@lru_cache(maxsize=16)
def _review_steps(save: str) -> Iterator[Any]:
    """The last step comes again for whoever asks later."""
    from monolab.coach import review_steps

    for so_far in review_steps(game_from_json(save)):
        yield so_far
    while True:
        yield so_far
