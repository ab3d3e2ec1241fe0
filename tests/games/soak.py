"""Random play with every invariant checked: python -m tests.games.soak [games] [first seed]"""

import random
import sys
import time
from functools import lru_cache

import monolab as ml
from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games import game_from_json
from monolab.games.classic import Bid, EnterDice, Trade
from monolab.rules import free_parking
from tests.games.table import CRAMPED, LOOPING, NAMES, STARTER, seen_in, snapshot

BOARDS = ["us", "uk", "teaching", STARTER, CRAMPED, LOOPING]
DECKS = [
    {},
    {"strategy_deck": True},
    {"hand_limit": 1},
    {"extension": "restore"},
    {"extension": "wild"},
    {"extension": "wild", "hand_limit": 2},
]
FROM_BANK = {"salary", "collected", "sold", "mortgaged", "jackpot"}
TO_BANK = {"bought", "won", "built", "unmortgaged"}
TRANSFERS = {"rent", "tax", "fine", "paid", "interest", "offer", "bankrupt"}


def house_rules(pick, board, deck):
    """Any of the four that can apply."""
    options = {"auctions": pick.random() < 0.7, "double_salary_on_go": pick.random() < 0.3}
    if board.jail is not None:
        options["rent_in_jail"] = pick.random() < 0.7
    if free_parking(board) and not deck:
        options["free_parking_jackpot"] = pick.random() < 0.7
    return options


def own_deck(pick):
    kinds = pick.sample([card for card in range(-6, 7) if card], pick.randint(1, 6))
    cards = {card: pick.randint(2, 9) for card in kinds}
    return ml.StrategyDeck(cards, dealt=pick.randint(0, 2), per_salary=pick.randint(0, 3))


def own_dice(pick):
    return [[pick.randint(0, 8) for _ in range(pick.randint(1, 6))] for _ in "ab"]


def new_game(seed):
    """Thirty-six seeds in a row cover every board with every way to play cards.

    Every third such run has decks and dice of its own.
    """
    pick = random.Random(seed)
    board = ml.Rules(BOARDS[seed % 6]).board
    again = board.jail is not None and pick.random() < 0.3
    dice = pick.choice([None, None, (4, 6), (1, 2)])
    deck = DECKS[seed // 6 % 6]
    if seed // 36 % 3 == 2:
        dice, deck = own_dice(pick), deck and deck | {"strategy_deck": own_deck(pick)}
    rules = ml.Rules(board, dice, again, **deck, **house_rules(pick, board, deck))
    players = NAMES[: pick.randint(2, 8)]
    position = {}
    if pick.random() < 0.5:
        position["owners"] = {g: pick.choice(players) for g in board.groups if pick.random() < 0.8}
        position["cash"] = {name: pick.choice([0, 60, 400, 5000]) for name in players}
    rounds = pick.randint(1, 40)
    if pick.random() < 0.2:
        position |= {"to_roll": pick.choice(players), "round": pick.randint(1, rounds)}
    free = sum(len(m) for g, m in board.groups.items() if g not in position.get("owners", ()))
    return ml.Game(
        players,
        rules,
        seed,
        rounds=rounds,
        deal=pick.randint(0, free // len(players)),
        position=position,
        real_decks=pick.random() < 0.9,
    )


def wild_guess(game, pick):
    """An action from the open ranges or from off turn, which may well be illegal."""
    me, other = game.to_act, pick.randrange(len(game.players))

    def some(items):
        return pick.sample(items, pick.randint(0, min(2, len(items))))

    match pick.randrange(5):
        case 0:
            return Bid(pick.randint(0, 400))
        case 1:
            return EnterDice(pick.randint(1, 6), pick.randint(1, 6))
        case 2:
            return pick.choice([*game.side_actions(other), "pass"])
    return Trade(
        other,
        *(some(game.deeds(seat)) for seat in (me, other)),
        *(pick.choice([0, 0, pick.randint(0, 300)]) for _ in "ab"),
        *(some(game.view(seat).hand) for seat in (me, other)),
        *(pick.randint(0, game.jail_cards[seat]) for seat in (me, other)),
    )


def account(cash, event):
    """Move money as the log says that it moved."""
    if event.kind in FROM_BANK:
        cash[event.player] += event.amount
    elif event.kind in TO_BANK or event.kind in TRANSFERS:
        cash[event.player] -= event.amount
        if event.kind in TRANSFERS and event.to is not None:
            cash[event.to] += event.amount
    elif event.kind == "traded":
        cash[event.player] += event.trade.get_cash - event.trade.give_cash
        cash[event.to] -= event.trade.get_cash - event.trade.give_cash


def pot_after(pot, event):
    """The jackpot, as the log says that it grew and was won."""
    if event.kind == "jackpot":
        assert event.amount == pot
        return 0
    is_levy = event.kind in ("tax", "fine", "paid") and event.to is None
    return pot + event.amount if is_levy else pot


def check_sample(game, pick):
    """A sample looks the same to its player, keeps every invariant, and can be saved."""
    seat = pick.randrange(len(game.players))
    sample = game.view(seat).sample(pick.randrange(99))
    assert seen_in(sample.view(seat)) == seen_in(game.view(seat))
    check(sample, list(game.cash))
    assert game_from_json(sample.to_json()).position == sample.position
    assert sample.view(seat).sample(1).position == game.view(seat).sample(1).position


def check(game, cash):
    position = game.position
    assert position.cash == cash and min(*cash, position.houses_left, position.hotels_left) >= 0
    stock = position.houses_left, position.hotels_left
    deeds = position.owners, position.houses, position.mortgaged, position.rents, position.deeds
    check_deeds(position.board, *stock, *deeds)
    if position.real_decks:
        pack = sorted(position.rules.deck.pack) if position.rules.strategy_deck else []
        assert sorted(sum(position.hands, position.strategy_deck)) == pack
        for deck, pile in position.decks.items():
            held = [n for name, n in sum(position.jail_cards, ()) if name == deck]
            assert sorted([*pile, *held]) == list(range(len(position.board.decks[deck])))
    for seat, (hand, shown) in enumerate(zip(position.hands, position.shown, strict=True)):
        assert not shown or all(shown.count(card) <= hand.count(card) for card in shown)
        if not position.playing[seat]:
            assert seat not in position.owners and seat != game.to_act
            assert not (cash[seat] or hand or position.jail_cards[seat])
    assert bool(position.winners) == game.over


@lru_cache(maxsize=1)
def check_deeds(board, houses_left, hotels_left, owners, houses, mortgaged, rents, deeds):
    """Most actions change none of these, and they are then not checked again."""
    assert sum(n % HOTEL for n in houses) + houses_left == board.houses
    assert houses.count(HOTEL) + hotels_left == board.hotels
    for group in board.groups.values():
        levels, holders = [houses[i] for i in group], [owners[i] for i in group]
        if any(levels):
            assert max(levels) - min(levels) <= 1
            assert len(set(holders)) == 1 and mortgaged.isdisjoint(group)
        for i in group:
            if owners[i] is None or i in mortgaged:
                assert rents[i] == 0 and (owners[i] is not None or i not in mortgaged)
            else:
                assert i in deeds[owners[i]]
                if board.spaces[i].kind != "utility":
                    held = holders.count(owners[i])
                    assert rents[i] == rent_due(board, board.spaces[i], held, houses[i], 0)


def play_through(seed):
    """One game by bots and by chance. Returns it, with nothing having gone wrong."""
    game, pick = new_game(seed), random.Random(seed)
    bots = [pick.choice([None, None, ml.Bot(), ml.CautiousBot(), ml.StrongBot()]) for _ in NAMES]
    views = [game.view(name) for name in game.players]
    cash, states, read, pot = list(game.cash), {0: snapshot(game)}, 0, 0
    while not game.over:
        if pick.random() < 0.05:
            assert game.actions and game.prompt
        if pick.random() < 0.25 and game.why_not(guess := wild_guess(game, pick)) is None:
            action = guess
        elif bot := bots[game.to_act]:
            action = bot.choose(game.cut(views[game.to_act]))
        else:
            actions = game.legal()
            kind = pick.choice([actions[0].kind, pick.choice(actions).kind])
            action = pick.choice([action for action in actions if action.kind == kind])
        game.play(action)
        for event in game.events[read:]:
            account(cash, event)
            pot = pot_after(pot, event)
        read = len(game.events)
        check(game, cash)
        assert game.pot == (pot if game.rules.free_parking_jackpot else 0)
        if pick.random() < 0.001:
            check_sample(game, pick)
        if pick.random() < 0.02:
            states[len(game.history)] = snapshot(game)

    history, events, end = list(game.history), game.events, snapshot(game)
    for played in sorted(states, reverse=True):
        game.undo(len(game.history) - played)
        assert snapshot(game) == states[played]
        if played == (middle := sorted(states)[len(states) // 2]):
            loaded = game_from_json(game.to_json())
    for copy, played in ((game, 0), (loaded, middle)):
        for action in history[played:]:
            copy.play(action)
        assert (copy.events, snapshot(copy)) == (events, end)
    return game


if __name__ == "__main__":
    games, first = (int(word) for word in [*sys.argv[1:], *["10000", "0"][len(sys.argv) - 1 :]])
    actions, began = 0, time.process_time()
    for seed in range(first, first + games):
        try:
            actions += len(play_through(seed).history)
        except Exception:
            print(f"Fault in the game with seed {seed}.")
            raise
    print(f"{games:,} games, {actions:,} actions, no fault, {time.process_time() - began:.0f} s.")
