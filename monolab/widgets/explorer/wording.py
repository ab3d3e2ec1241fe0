"""The line under the controls that says what the cards do."""

from monolab._display import counted, listed, signed
from monolab.deck import LEVY, StrategyDeck
from monolab.widgets.explorer.setting import Setting

CLICKING = "Click spaces on the board to add or remove targets. Press Done to finish."
OWN_DICE = "The dice are those of your design."


def in_words(setting: Setting, deck: StrategyDeck) -> str:
    """Which cards the player holds."""
    kinds = listed(map(signed, deck.kinds))
    if setting.play == "none":
        return "Nobody plays Strategy Cards. Choose a target to bring them in."
    if setting.earned and deck == LEVY:
        return (
            "Levy's rules: one card to start, and one more each time you pass Go. A card changes "
            "one roll by 1 or 2."
        )
    if setting.earned:
        return f"Your own deck of {kinds}: {deck.earning}."
    if setting.hand_limit:
        return f"A house rule: cards are earned at Go, but you keep at most {setting.hand_limit}."
    if not setting.supply:
        return f"No Strategy Cards. Press Earned at Go for cards that change a roll: {kinds}."
    if setting.supply == 1:
        return f"Idealised: unlimited cards, {kinds} on every roll. No real hand is so good."
    rolls = counted(int(setting.supply * 100), "roll")
    return f"Idealised: on {rolls} in 100 you hold {kinds}, and on the rest no card."
