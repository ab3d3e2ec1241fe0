"""Board files: reading and checking them, and writing a board back as plain data."""

import itertools
import re
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import Any

from monolab._checks import fold, shown, suggestion
from monolab._display import listed
from monolab._files import FilePath
from monolab._toml import Table, parse_toml, read_toml
from monolab.board.loops import endless_loop
from monolab.board.model import HOTEL, Board, Card, Space
from monolab.deck import deck_from_table, deck_to_data
from monolab.dice import checked_dice
from monolab.errors import TooLargeError

FORMAT_VERSION = 2
EDITIONS = ("us", "uk", "teaching")
MIN_SPACES, MAX_SPACES = 4, 100
MAX_DECKS, MAX_CARDS = 8, 100

_SPACE_KEYS = {
    "go": (),
    "street": ("group", "price", "rent", "house_cost"),
    "railroad": ("price", "rent"),
    "utility": ("price", "rent"),
    "tax": ("amount",),
    "card": ("deck",),
    "jail": (),
    "go_to_jail": (),
    "free": (),
}
_CARD_KEYS = {
    "advance_to": ("target",),
    "advance_to_next": ("group", "rent_multiplier", "throw_multiplier"),
    "move_forward": ("steps",),
    "move_back": ("steps",),
    "move_back_to": ("target",),
    "go_to_jail": (),
    "get_out_of_jail_free": (),
    "collect": ("amount",),
    "pay": ("amount",),
    "pay_each_player": ("amount",),
    "collect_from_each_player": ("amount",),
    "repairs": ("per_house", "per_hotel"),
    "pay_or_draw": ("amount", "deck"),
    "nothing": (),
}
_AMOUNTS = {"start_cash": 1500, "salary": 200, "jail_fine": 50, "houses": 32, "hotels": 12}
_USUAL_RENT = {"railroad": (25, 50, 100, 200), "utility": (4, 10)}
_COLOURS = {
    "brown": "#8d5a3b",
    "light blue": "#a9d8f0",
    "pink": "#d6509b",
    "orange": "#f2902b",
    "red": "#dd3333",
    "yellow": "#f5d928",
    "green": "#2b9e57",
    "dark blue": "#2456b0",
    "blue": "#3f83d8",
    "purple": "#7d4aa8",
    "teal": "#1f9e9e",
    "grey": "#8a8f98",
}


def load_board(path: FilePath) -> Board:
    """Read a board from a TOML file, for `Rules(board=...)`.

    `monolab board new` writes a commented file to start from. A mistake in the file raises an
    error that gives its place and a fix.
    """
    return _board(read_toml(path))


def bundled_text(name: str) -> str:
    """The text of a board file that comes with monolab."""
    return (resources.files("monolab.board") / "data" / f"{name}.toml").read_text("utf-8")


def parse_board(text: str, source: str) -> Board:
    """The board that this TOML text describes. `source` names it in errors."""
    return _board(parse_toml(text, source))


@cache
def edition(name: str) -> Board:
    """One of `EDITIONS`."""
    return parse_board(bundled_text(name), f"{name}.toml")


def board_from_data(data: object, source: str) -> Board:
    """The board that `board_to_data` described, checked as a file would be."""
    return _board(Table(data, source))


def board_to_data(board: Board) -> dict[str, Any]:
    """A board in the file's own structure, ready for JSON."""

    def pick(item: Space | Card, *keys: str) -> dict[str, Any]:
        values = {key: getattr(item, key) for key in keys}
        return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items()}

    deck = board.strategy_deck
    return {
        "version": FORMAT_VERSION,
        **{key: getattr(board, key) for key in ("name", "currency", "in_jail_name", *_AMOUNTS)},
        "dice": [die if isinstance(die, int) else list(die) for die in board.dice],
        **({"strategy_deck": deck_to_data(deck)} if deck else {}),
        "colours": dict(board.colours),
        "spaces": [pick(space, "name", "kind", *_SPACE_KEYS[space.kind]) for space in board.spaces],
        "decks": {
            name: [pick(card, "effect", "text", *_CARD_KEYS[card.effect]) for card in cards]
            for name, cards in board.decks.items()
        },
    }


def _board(top: Table) -> Board:
    top.version(FORMAT_VERSION)
    top.allow(
        *("version", "name", "currency", "dice", "in_jail_name", "spaces", "decks"),
        *("strategy_deck", "colours", "colors", *_AMOUNTS),
    )
    space_tables = top.tables("spaces", "space", start=0)
    if len(space_tables) > MAX_SPACES:
        raise TooLargeError(
            f"{top.place}: it has {len(space_tables):,} spaces. Keep at most {MAX_SPACES}."
        )
    if len(space_tables) < MIN_SPACES:
        top.fail(f"a board needs at least {MIN_SPACES} spaces, and this has {len(space_tables)}.")
    decks = top.table("decks")
    if len(list(decks)) > MAX_DECKS:
        raise TooLargeError(f"{decks.place}: there are too many decks. Keep at most {MAX_DECKS}.")
    spaces = tuple(_space(index, table, decks) for index, table in enumerate(space_tables))
    _check_layout(spaces, space_tables)
    with top.located():
        dice = checked_dice(top.value("dice", (6, 6)))
    deck = deck_from_table(top.table("strategy_deck")) if "strategy_deck" in top else None
    board = Board(
        name=top.text("name", "My board"),
        spaces=spaces,
        decks={},
        colours=_colours(top, spaces),
        currency=top.text("currency", "$", most=12),
        dice=dice,
        strategy_deck=deck,
        in_jail_name=top.text("in_jail_name", "") or "In Jail",
        **{key: top.number(key, usual) for key, usual in _AMOUNTS.items()},
    )
    if board.jail is not None and len(board.find(board.in_jail_name)) > 1:
        top.fail(f"a space is called {board.in_jail_name!r}, as being in jail is. Rename it.")
    board = replace(board, decks={name: _deck(board, decks, name) for name in sorted(decks)})
    _refuse_endless_loops(board, decks)
    return board


def _space(index: int, table: Table, decks: Table) -> Space:
    if "kind" not in table:
        table.allow("name", "kind", *dict.fromkeys(itertools.chain(*_SPACE_KEYS.values())))
    kind = table.option("kind", list(_SPACE_KEYS))
    table.allow("name", "kind", *_SPACE_KEYS[kind])
    name = table.text("name")
    if kind == "jail" and fold(name) == "jail":
        name = "Just Visiting"
    space = Space(index, name, kind)
    if kind == "tax":
        return replace(space, amount=table.number("amount"))
    if kind == "card":
        return replace(space, deck=_deck_name(table, decks))
    if kind in _USUAL_RENT:
        rent = table.numbers("rent", _USUAL_RENT[kind])
        return replace(space, group=kind, price=table.number("price", least=1), rent=rent)
    if kind != "street":
        return space
    group, rent = fold(table.text("group")), table.numbers("rent")
    if not group or group in _USUAL_RENT:
        table.fail(f"a street cannot be in a group called {group!r}. Choose another name.")
    if len(rent) != HOTEL + 1:
        table.fail(f"rent needs 6 amounts (bare, 1 to 4 houses, hotel), and has {len(rent)}.")
    price, house_cost = table.number("price", least=1), table.number("house_cost", least=1)
    return replace(space, group=group, price=price, rent=rent, house_cost=house_cost)


def _deck_name(table: Table, decks: Table) -> str:
    name = fold(table.text("deck")).replace(" ", "_")
    if name not in decks:
        hint = suggestion(name, decks) or " List its cards under [decks]."
        table.fail(f"there is no deck called {name!r}.{hint}")
    return name


def _check_layout(spaces: tuple[Space, ...], tables: list[Table]) -> None:
    kinds = [space.kind for space in spaces]
    if kinds[0] != "go":
        tables[0].fail('tokens start on the first space, so give it kind = "go".')
    for index, kind in enumerate(kinds):
        if kind in ("go", "jail") and (first := kinds.index(kind)) < index:
            tables[index].fail(f"space {first} is already of kind {kind!r}. Keep only one.")
        if kind == "go_to_jail" and "jail" not in kinds:
            tables[index].fail(_NO_JAIL)


_NO_JAIL = 'this needs a jail, and there is none. Add a space of kind "jail", or remove this.'


def _colours(top: Table, spaces: tuple[Space, ...]) -> dict[str, str]:
    if "colours" in top and "colors" in top:
        top.fail("there are both [colours] and [colors]. Keep one.")
    table = top.table("colors" if "colors" in top else "colours")
    groups = list(dict.fromkeys(str(s.group) for s in spaces if s.kind == "street"))
    table.allow(*(group.replace(" ", "_") for group in groups))
    spare = itertools.cycle(
        [c for name, c in _COLOURS.items() if name not in groups] or ["#888888"]
    )
    colours = {}
    for group in groups:
        given = table.text(group.replace(" ", "_"), _COLOURS.get(group) or next(spare))
        colours[group] = _COLOURS.get(fold(given), given.lower())
        if not re.fullmatch("#[0-9a-f]{6}", colours[group]):
            table.fail(
                f'{shown(given)} is not a colour. Write one like "#3f83d8", or one of: '
                f"{', '.join(_COLOURS)}."
            )
    return colours


def _deck(board: Board, decks: Table, name: str) -> tuple[Card, ...]:
    cards: list[Card] = []
    for table in decks.tables(name, f"{name} card"):
        cards += [_card(board, table, decks)] * table.number("count", 1, least=1, most=MAX_CARDS)
        if len(cards) > MAX_CARDS:
            raise TooLargeError(f"{table.place}: a deck may have at most {MAX_CARDS} cards.")
    if not cards:
        decks.fail(f"the deck {name!r} is empty. Give it at least one card.")
    return tuple(cards)


def _card(board: Board, table: Table, decks: Table) -> Card:
    effect = table.option("effect", list(_CARD_KEYS))
    keys = _CARD_KEYS[effect]
    table.allow("effect", "text", "count", *keys)
    if effect in ("go_to_jail", "get_out_of_jail_free") and board.jail is None:
        table.fail(_NO_JAIL)
    values: dict[str, Any] = {"text": table.text("text", "", most=200)}
    for key in keys:
        match key:
            case "target":
                values[key] = _target(board, table)
            case "group":
                values[key] = table.option(key, list(board.groups))
            case "deck":
                values[key] = _deck_name(table, decks)
            case "steps":
                values[key] = table.number(key, least=1, most=MAX_SPACES)
            case "rent_multiplier" | "throw_multiplier":
                values[key] = table.number(key, getattr(Card, key), most=1000)
            case _:
                values[key] = table.number(key)
    return Card(effect, **values)


def _target(board: Board, table: Table) -> int:
    with table.located():
        found = board.find(table.value("target"))
    if len(found) != 1:
        table.fail(f"the target must be one space, and this means {list(found)}. Use its number.")
    if found[0] == board.in_jail:
        table.fail('to send a token to jail, use effect = "go_to_jail".')
    return found[0]


def _refuse_endless_loops(board: Board, decks: Table) -> None:
    if spaces := endless_loop(board):
        names = listed(f"{board.names[at]} (space {at})" for at in spaces)
        decks.fail(
            f"a token on {names} would go round in a circle for ever, because every card there "
            "leads to another draw. Add a card that ends the move, or change one."
        )
