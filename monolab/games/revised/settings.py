"""The amounts in Monopoly Revised, and the file that holds them."""

from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from typing import Any

from monolab._checks import fold, shown, suggestion
from monolab._display import html_note, html_table, money
from monolab._files import FilePath, write_text
from monolab._toml import Table, parse_toml, read_toml
from monolab.errors import BadFileError, BadValueError, TooLargeError, UnknownNameError

FORMAT_VERSION = 1
SIDES = 6
MAX_PROPERTIES, MAX_IMPROVEMENTS, MAX_EFFECTS = 60, 5, 100
MAX_AMOUNT, MAX_PERCENT, MAX_ROUNDS = 1_000_000, 1000, 20

RULE_CHANGES = {
    "improving_costs": ("percent", 1, MAX_PERCENT),
    "needs_properties": ("properties", 1, MAX_PROPERTIES),
    "needs_rating": ("rating", 1, SIDES),
    "needs_low_debt": ("percent", 0, 100),
}
"""Each kind of rule change: the key that holds its number, and that number's range."""

_CHARGE_KEYS = ("amount", "per_property", "per_improvement")
_KINDS = ("charge", "go_to_jail", "get_out_of_jail_free", *RULE_CHANGES)
_RANGES = {
    "round_to": (1, 1000),
    "bank": (1, MAX_AMOUNT),
    "bank_per_player": (0, MAX_AMOUNT),
    "debt_limit": (0, MAX_AMOUNT),
    "limit_growth": (0, MAX_PERCENT),
    "price_rise": (0, 100),
    "jail_penalty": (0, MAX_AMOUNT),
}


@dataclass(frozen=True)
class Property:
    """A bare property. It pays `income` when its die shows `rating` or less."""

    name: str
    value: int
    rating: int
    income: int


@dataclass(frozen=True)
class Improvement:
    """One step up. `cost` and the added `income` are percentages of the property's value."""

    name: str
    cost: int
    income: int
    rating: int


@dataclass(frozen=True)
class Effect:
    """A card of the effects deck. A rule change keeps its one number in `amount`."""

    name: str
    kind: str
    amount: int = 0
    per_property: int = 0
    per_improvement: int = 0
    rounds: int = 0


@dataclass(frozen=True, repr=False)
class Settings:
    """Every amount in a game of Monopoly Revised. `load_settings` makes one.

    >>> load_settings()["gold mine"].rating
    1
    """

    name: str
    currency: str
    round_to: int
    bank: int
    bank_per_player: int
    debt_limit: int
    limit_growth: int
    price_rise: int
    jail_penalty: int
    starter: Property
    properties: tuple[Property, ...]
    improvements: tuple[Improvement, ...]
    effects: tuple[Effect, ...]

    @cached_property
    def deeds(self) -> tuple[Property, ...]:
        """Every property by its number. The starter is number 0."""
        return (self.starter, *self.properties)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: n for n, p in enumerate(self.deeds) for key in (p.name, fold(p.name))}

    def number(self, name: str) -> int:
        """The number of the property with this name, in any letter case."""
        if isinstance(name, str):
            key = name if name in self._numbers else fold(name)
            if key in self._numbers:
                return self._numbers[key]
        hint = suggestion(name, [p.name for p in self.deeds]) or " load_settings() lists them."
        raise UnknownNameError(f"There is no property called {shown(name)}.{hint}")

    def __getitem__(self, name: str) -> Property:
        return self.deeds[self.number(name)]

    def money(self, amount: int) -> str:
        """An amount in these settings' currency, written as a board writes it."""
        return money(amount, self.currency)

    def __repr__(self) -> str:
        return (
            f"<Settings {self.name!r}: {len(self.properties)} properties, "
            f"{len(self.improvements)} improvements, {len(self.effects)} effects>"
        )

    def _repr_html_(self) -> str:
        rows = [(p.name, self.money(p.value), p.rating, self.money(p.income)) for p in self.deeds]
        return html_table(("Property", "Value", "Rating", "Income"), rows) + html_note(
            f"{self.name}: everyone starts with a {self.starter.name}.",
            "A property pays its income when its die shows its rating or less.",
        )


def load_settings(path: FilePath | None = None) -> Settings:
    """Read the amounts for Monopoly Revised from a TOML file, or take monolab's own.

    `copy_settings` writes a commented file to start from. A mistake in the file raises an error
    that gives its place and a fix.
    """
    return _bundled() if path is None else settings_from_table(read_toml(path))


def copy_settings(path: FilePath = "revised.toml") -> None:
    """Write monolab's own settings, with their comments, to a new file for you to change."""
    if isinstance(path, str | Path) and Path(path).expanduser().exists():
        raise BadFileError(f"{path} already exists. Choose another name, or delete it first.")
    write_text(path, _bundled_text())


def as_settings(settings: object) -> Settings:
    """The `rules` argument of a public function, checked. None means monolab's own."""
    if settings is None:
        return _bundled()
    if isinstance(settings, Settings):
        return settings
    raise BadValueError(
        f"Monopoly Revised has no board, and its rules cannot be {shown(settings)}. Leave them "
        'out, or for a file of your own write rules=load_settings("name.toml").'
    )


def settings_to_data(settings: Settings) -> dict[str, Any]:
    """Settings in the file's own structure, ready for JSON."""

    def card(effect: Effect) -> dict[str, Any]:
        data: dict[str, Any] = {"name": effect.name, "kind": effect.kind}
        if effect.kind == "charge":
            data |= {key: getattr(effect, key) for key in _CHARGE_KEYS}
        elif effect.kind in RULE_CHANGES:
            data |= {RULE_CHANGES[effect.kind][0]: effect.amount, "rounds": effect.rounds}
        return data

    data = {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(settings).items()}
    return {"version": FORMAT_VERSION, **data, "effects": [card(e) for e in settings.effects]}


def _bundled_text() -> str:
    return (resources.files("monolab.games.revised") / "settings.toml").read_text("utf-8")


@cache
def _bundled() -> Settings:
    return settings_from_table(parse_toml(_bundled_text(), "settings.toml"))


def settings_from_table(top: Table) -> Settings:
    """The settings in a file or a save, checked."""
    top.version(FORMAT_VERSION)
    lists = ("properties", "improvements", "effects")
    top.allow("version", "name", "currency", "starter", *lists, *_RANGES)
    amounts = {key: top.number(key, None, *limits) for key, limits in _RANGES.items()}
    starter = _property(Table(top.value("starter"), f"{top.place}, starter"))
    if not starter.rating:
        top.fail("the starter needs a rating of at least 1, or a jailed debtor has no income.")
    named = {fold(starter.name): starter}
    for table in _tables(top, "properties", "property", 1, MAX_PROPERTIES):
        found = _property(table)
        if named.setdefault(fold(found.name), found) is not found:
            table.fail("another property has this name. Rename one of them.")
    steps = _tables(top, "improvements", "improvement", 0, MAX_IMPROVEMENTS)
    return Settings(
        name=top.text("name", "") or "Monopoly Revised",
        currency=top.text("currency", "$", most=12),
        starter=starter,
        properties=tuple(named.values())[1:],
        improvements=tuple(map(_improvement, steps)),
        effects=_deck(top),
        **amounts,
    )


def _tables(top: Table, key: str, each: str, least: int, most: int) -> list[Table]:
    tables = top.tables(key, each)
    if len(tables) > most:
        raise TooLargeError(f"{top.place}: it has {len(tables):,} {key}. Keep at most {most}.")
    if len(tables) < least:
        top.fail(f"the list of {key} is empty. Give at least one {each}.")
    return tables


def _property(table: Table) -> Property:
    table.allow("name", "value", "rating", "income")
    return Property(
        table.text("name", most=40),
        table.number("value", least=1, most=MAX_AMOUNT),
        table.number("rating", most=SIDES),
        table.number("income", least=1, most=MAX_AMOUNT),
    )


def _improvement(table: Table) -> Improvement:
    table.allow("name", "cost", "income", "rating")
    return Improvement(
        table.text("name", most=40),
        table.number("cost", least=1, most=MAX_PERCENT),
        table.number("income", most=MAX_PERCENT),
        table.number("rating", most=SIDES),
    )


def _deck(top: Table) -> tuple[Effect, ...]:
    cards: list[Effect] = []
    for table in _tables(top, "effects", "effect", 1, MAX_EFFECTS):
        cards += [_effect(table)] * table.number("count", 1, least=1, most=MAX_EFFECTS)
        if len(cards) > MAX_EFFECTS:
            raise TooLargeError(f"{table.place}: the deck may have at most {MAX_EFFECTS} cards.")
    for_all = [card for card in cards if card.kind == "charge" and card.amount + card.per_property]
    if 10 * len(for_all) < len(cards):
        top.fail(
            "at least a tenth of the effects must charge every player, or a game might never end. "
            'Add some such as { name = "Tax", kind = "charge", amount = 50 }.'
        )
    return tuple(cards)


def _effect(table: Table) -> Effect:
    kind, common = table.option("kind", _KINDS), ("name", "kind", "count")
    name = table.text("name", most=40)
    if kind == "charge":
        table.allow(*common, *_CHARGE_KEYS)
        parts = [table.number(key, 0, most=MAX_AMOUNT) for key in _CHARGE_KEYS]
        if not any(parts):
            table.fail("this charges nothing. Give it an amount, such as amount = 50.")
        return Effect(name, kind, *parts)
    if kind in RULE_CHANGES:
        key, least, most = RULE_CHANGES[kind]
        table.allow(*common, key, "rounds")
        rounds = table.number("rounds", least=1, most=MAX_ROUNDS)
        return Effect(name, kind, table.number(key, None, least, most), rounds=rounds)
    table.allow(*common)
    return Effect(name, kind)
