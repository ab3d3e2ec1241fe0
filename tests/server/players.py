"""Simulated players at hosted tables, for tests and the benchmark."""

from monolab.games.sending import Mirror
from monolab.games.values import action_to_data


class Player:
    """Give `hear` the data of each `table` event. It plays the usual answer to every question."""

    news = mirror = None

    def hear(self, news):
        """The fields of a `make_move` message if it is this seat's turn, or else None."""
        self.news = news
        if not news or "view" not in news:
            return None
        if "set_up" in news:
            self.mirror = Mirror(news["set_up"])
        seat = news["seat"]
        is_played_for = news["paused"] or seat in (*news["stood_in"], *news["out_of_time"])
        if news["view"]["seen"]["position"]["to_act"] != seat or is_played_for:
            return None
        self.mirror.update(news["view"] | {"since": 0})  # It has no use for the log.
        data = action_to_data(self.mirror.game.view(seat).legal()[0])
        kind, *details = data if isinstance(data, list) else [data]
        return {"table": news["id"], "seen": news["moves"], "kind": kind, "details": details}


class Seated:
    """A student's tab on the game's page. `news` is the latest that `look` has found."""

    def __init__(self, tab):
        self.tab, self.player, self.move = tab, Player(), None
        tab.ask("follow_table")
        self.look()

    @property
    def news(self):
        return self.player.news

    def look(self):
        for news in self.tab.events("table"):
            self.move = self.player.hear(news)
        return self.news

    def wait_for(self, is_wanted):
        self.look()
        while not is_wanted(self.news):
            self.move = self.player.hear(self.tab.event("table"))
        return self.news

    def ask(self, do, **fields):
        """About their own table."""
        return self.tab.ask(do, table=self.look()["id"], **fields)


def to_move(seats):
    """Whichever of these has the decision, or None."""
    return next((seat for seat in seats if seat.look() and seat.move), None)


def play(seats, moves):
    """Up to so many moves, while the decision is one of theirs."""
    for _ in range(moves):
        if (seat := to_move(seats)) is None:
            break
        seat.tab.ask("make_move", **seat.move)
    return [seat.look() for seat in seats]
