"""The line under the controls that says what the cards do."""

from monolab._display import counted
from monolab.widgets.explorer.setting import Setting

CLICKING = "Click spaces on the board to add or remove targets. Press Done to finish."


def in_words(setting: Setting) -> str:
    """Which cards the player holds."""
    if setting.play == "none":
        return "Nobody plays Strategy Cards. Choose a target to bring them in."
    if setting.earned:
        return (
            "Levy's rules: one card to start, and one more each time you pass Go. A card changes "
            "one roll by 1 or 2."
        )
    if setting.hand_limit:
        return f"A house rule: cards are earned at Go, but you keep at most {setting.hand_limit}."
    if not setting.supply:
        return "The classic game. Press Earned at Go for cards that change a roll by 1 or 2."
    if setting.supply == 1:
        return (
            "Idealised: unlimited cards, +1, −1, +2 and −2 on every roll. No real hand is so good."
        )
    rolls = counted(int(setting.supply * 100), "roll")
    return f"Idealised: on {rolls} in 100 you hold +1, −1, +2 and −2, and on the rest no card."
