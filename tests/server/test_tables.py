"""Games with a device each, through the server's socket."""

import base64
import io
import json
import sqlite3
import zipfile

import pytest

import monolab as ml
from monolab.board.loading import bundled_text
from monolab.games import game_from_json
from monolab.games.chance import Chance
from monolab.games.sending import opening
from monolab.server.events import PauseChanged
from monolab.server.tables import hall, host, plan, room, storing
from monolab.server.tables.clock import Clock
from monolab.widgets.design import KEY, Design
from tests.server.players import Seated, play, to_move
from tests.server.servers import ProcessServer

DECK = {"game": "deck", "extension": "wild", "rounds": 3, "deal": 2}


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setattr(room, "BOT_PAUSE", 0)
    monkeypatch.setattr(room, "BOT_PAUSE_IN_AN_AUCTION", 0)


def dealt(teacher, names=("Ada", "Ben"), options=DECK):
    """In turn order."""
    seats = [Seated(teacher.join(name)) for name in names]
    teacher.ask("deal_tables", options=options, size=4)
    return sorted(seats, key=lambda seat: seat.look()["seat"])


def is_over(news):
    return "save" in news


@pytest.mark.parametrize(
    "options", [DECK, {"game": "classic", "rounds": 2}, {"game": "revised", "rounds": 2}]
)
def test_a_dealt_game_is_played_to_its_end_and_then_opens(teacher, options):
    seats = dealt(teacher, ("Ada", "Ben", "Cy"), options)
    (save,) = {news["save"] for news in play(seats, 200)}
    game = game_from_json(save)
    assert game.over
    assert game.seed >= 2**128
    assert [*game.players] == [seat.tab.name for seat in seats]
    for seat in seats:
        assert sum(str(game.seed) in text for text in seat.tab.received) == 1
    (table,) = teacher.ask("list_tables")["tables"]
    assert (table["state"], table["winners"]) == ("over", [*game.winners])


def test_a_seat_and_the_teacher_are_sent_the_same_bytes_whatever_is_hidden(server, monkeypatch):
    """The second card of the deck is Ben's. Nobody here plays a card, or gets to the last ones."""
    shuffled = Chance.shuffled
    monkeypatch.setattr(plan, "secret_seed", lambda: 2**128)
    monkeypatch.setattr(plan.secrets.SystemRandom, "shuffle", lambda *_: None)
    monkeypatch.setattr(room, "ceil", lambda seconds: 60)

    def transcripts(name, bens_card):
        def stacked(chance, purpose, items):
            pile = shuffled(chance, purpose, items)
            if purpose == "strategy":
                other = pile.index(bens_card, 20)
                pile[1], pile[other] = pile[other], pile[1]
            return pile[:-5] + sorted(pile[-5:], reverse=bens_card > 0)

        monkeypatch.setattr(Chance, "shuffled", stacked)
        teacher = server.new_class(name)
        ada, ben = seats = dealt(teacher, options=DECK | {"rounds": 50})
        tabs = ada.tab, ben.tab, teacher
        play(seats, 40)
        table = ada.news["id"]
        teacher.received.clear()
        teacher.ask("list_tables")
        teacher.ask("watch_table", table=table, names=["A", "B"])
        told = [
            [text for text in tab.received if '"table' in text or "svg" in text] for tab in tabs
        ]
        texts = ["\n".join(each) for each in told]
        for label in (table, ada.news["code"], ada.tab.id, ben.tab.id):
            texts = [text.replace(f'"{label}"', "…") for text in texts]
        return texts

    (ada, ben, teacher), (ada_2, ben_2, teacher_2) = transcripts("8A", 2), transcripts("8B", -2)
    assert len(ada) > 40_000
    assert ada == ada_2
    assert ben != ben_2
    assert "svg" in teacher
    assert teacher == teacher_2


def test_friends_open_a_table_and_its_host_starts_it(teacher):
    ada, ben, cy = (Seated(teacher.join(name)) for name in ("Ada", "Ben", "Cy"))
    for _ in range(2):
        ada.tab.ask("open_table")
    code = ada.look()["code"]
    for _ in range(2):
        ben.tab.ask("join_table", code=f" {code.lower()}.")
    assert ada.look()["players"] == ["Ada", "Ben"]
    assert ben.tab.refusal("start_table", table=ada.news["id"], options=DECK)
    assert ada.tab.refusal("start_table", table=ada.news["id"], options={"game": "revised"}, bots=5)
    ada.ask("start_table", options=DECK, bots=2)
    assert sorted(ben.look()["players"]) == ["Ada", "Ben", "Bot", "Bot (2)"]
    assert ben.tab.events("my_game")[-1] == ben.tab.ask("my_game") == code
    assert cy.tab.refusal("join_table", code=code)
    assert ada.tab.refusal("open_table")
    assert len(teacher.ask("list_tables")["tables"]) == 1


def test_a_table_is_closed_to_classmates_and_to_other_classes(server, teacher):
    ada, _ = dealt(teacher)
    other_teacher = server.new_class("9C")
    table, stranger = ada.news["id"], other_teacher.join("Ada")
    for tab in (teacher.join("Cy"), stranger):
        assert tab.refusal("make_move", **ada.move) == "unknown"
        assert tab.refusal("stand_in", table=table, is_wanted=True) == "unknown"
        assert tab.refusal("start_table", table=table, options=DECK) == "unknown"
        tab.refusal("leave_table", table=table)
        assert Seated(tab).news is None
    for message in ("end_table", "remove_table"):
        assert other_teacher.refusal(message, table=table) == "unknown"
    for message in ("watch_table", "review_table"):
        assert other_teacher.refusal(message, table=table, names=["A", "B"]) == "unknown"
    guesses = [stranger.refusal("join_table", code=ada.news["code"]) for _ in range(9)]
    assert guesses == [*["refused"] * 8, "guesses"]
    assert ada.look()["moves"] == 0


@pytest.mark.parametrize(
    ("count", "size", "sizes"), [(7, 2, [2, 2, 3]), (9, 4, [3, 3, 3]), (1, 4, [2])]
)
def test_everyone_who_is_here_is_dealt_evenly(server, count, size, sizes):
    teacher = server.new_class(names=[f"Student {n}" for n in range(count + 1)])
    tabs = [teacher.join(f"Student {n}") for n in range(count)]
    teacher.ask("deal_tables", options={"game": "classic", "short": True}, size=size)
    tables = teacher.ask("list_tables")["tables"]
    assert sorted(len(table["seats"]) for table in tables) == sizes
    assert {tab.event("my_game") for tab in tabs} == {table["code"] for table in tables}
    assert teacher.refusal("deal_tables", options=DECK, size=size)


def test_a_move_that_is_sent_twice_at_once_is_played_once(teacher):
    ada, ben = dealt(teacher)
    move = ada.move
    replies = [ada.tab.reply(n) for n in [ada.tab.send("make_move", **move) for _ in range(3)]]
    assert not any("error" in reply for reply in replies)
    assert ben.look()["moves"] == 1
    assert ben.tab.refusal("make_move", **move)


def test_a_move_that_cannot_be_stored_is_not_made(teacher, monkeypatch):
    def no_room(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise error

    ada, ben = dealt(teacher)
    with monkeypatch.context() as full:
        full.setattr(storing, "add_moves", no_room)
        assert ada.tab.refusal("make_move", **ada.move) == "disk"
    assert ben.look()["moves"] == 0
    assert play([ada, ben], 1)[1]["moves"] == 1


def test_a_table_survives_kill_9(tmp_path, site):
    with ProcessServer(tmp_path, site) as server:
        seats = dealt(server.new_class())
        play(seats, 9)
        last = to_move(seats)
        move = last.move
        last.tab.ask("make_move", **move)
        before = [seat.look()["view"]["seen"]["position"] for seat in seats]
        server.kill()
        server.start()
        seats = [Seated(seat.tab.reconnect()) for seat in seats]
        last.tab.ask("make_move", **move)
        assert [seat.look()["view"]["seen"]["position"] for seat in seats] == before
        assert [(seat.news["moves"], seat.news["stood_in"]) for seat in seats] == [(10, [])] * 2
        for seat in seats:
            seat.ask("stand_in", is_wanted=True)
        assert seats[0].wait_for(lambda news: news["moves"] > 10)


def test_a_bot_stands_in_for_a_slow_player_until_they_are_back(teacher, monkeypatch):
    def hurried(clock):
        """Only the very first decision is short of time."""
        return clock.wait and clock._since + (60 if clock.wait.decision else 0)

    monkeypatch.setattr(Clock, "deadline", property(hurried))
    ada, ben = dealt(teacher, options=DECK | {"rounds": 20})
    assert ben.wait_for(lambda news: news["moves"] > 0)["stood_in"] == [0]
    ben.wait_for(lambda _: ben.move)
    ada.ask("stand_in", is_wanted=False)
    assert play([ada, ben], 20)[0]["stood_in"] == []


def test_the_clock_stops_for_a_pause_and_while_nobody_else_is_there(server, teacher):
    async def pause(is_paused):
        classroom = server.school.classes[teacher.id]
        classroom.is_paused = is_paused
        server.school.emit(PauseChanged(classroom))

    ada, ben = dealt(teacher)
    assert ada.news["seconds"] == 60
    server.run(pause(True))
    assert ada.look()["paused"]
    assert "seconds_left" not in ada.news
    assert ada.tab.refusal("make_move", table=ada.news["id"], seen=0, kind="roll", details=[])
    server.run(pause(False))
    assert "seconds_left" in ada.look()
    ben.tab.close()
    ada.wait_for(lambda news: "seconds_left" not in news)


def test_someone_who_leaves_can_come_back_by_the_code(teacher):
    ada, ben = dealt(teacher)
    code = ben.news["code"]
    for seat in (ben, ada):
        seat.ask("leave_table")
        assert seat.look() is None
    elsewhere = Seated(ben.tab.elsewhere())
    elsewhere.tab.ask("join_table", code=code)
    assert (elsewhere.look()["seat"], ben.look()["stood_in"]) == (1, [0])


def test_tables_are_dealt_with_a_students_design_on_the_teachers_board(server, teacher):
    ada, ben = (Seated(teacher.join(name)) for name in ("Ada", "Ben"))
    design = Design(ml.StrategyDeck({+3: 12, -3: 12}, dealt=2), ((2,), (0, 4, 4)))
    for seat, text in (ada, json.dumps(design.to_data())), (ben, "[" * 5000):
        seat.tab.add(seat.tab.entry("13", "state", KEY, text, replaces={}))
    assert server.new_class("9C").ask("table_choices")["designs"] == {}
    designs = teacher.ask("table_choices")["designs"]
    (offered,) = designs[ada.tab.id]
    assert not designs[ben.tab.id]
    content = base64.b64encode(bundled_text("starter").encode("utf-16")).decode()
    board = teacher.ask("read_board", name="ours.toml", content=content)
    options = {"game": "deck", "board": board["value"], "short": True}
    teacher.ask("deal_tables", options=options, size=2, design=offered["typed"])
    rules = opening(ben.look()["set_up"], 0).rules
    assert (rules.deck, rules.dice) == (design.deck, ((2, 2), (0, 4, 4)))
    assert rules.board.name == board["name"]


def test_the_teacher_ends_a_game_and_its_review_opens(server, teacher):
    seats = dealt(teacher, options=DECK | {"rounds": None})
    table = play(seats, 3)[0]["id"]
    assert teacher.refusal("review_table", table=table, names=["A", "B"])
    assert teacher.refusal("remove_table", table=table)
    teacher.ask("end_table", table=table)
    assert seats[0].tab.events("my_game") == [seats[0].news["code"], None]
    server.restart()
    teacher.reconnect()
    seats = [Seated(seat.tab.reconnect()) for seat in seats]
    assert game_from_json(seats[1].news["save"]).round == 1
    review = teacher.ask("review_table", table=table, names=["<b>Student 1", "Student 2"])
    assert "&lt;b&gt;Student 1" in review
    assert "<b>Student" not in review
    assert "Ada" not in review
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(teacher.ask("export_class")["content"])))
    assert (
        archive.read(f"games/table {seats[0].news['code']}.json").decode() == seats[0].news["save"]
    )
    teacher.ask("deal_tables", options=DECK, size=2)
    assert [each["state"] for each in teacher.ask("list_tables")["tables"]] == ["playing", "over"]


def test_a_game_that_never_ends_is_scored(teacher, monkeypatch):
    monkeypatch.setattr(host, "MAX_MOVES", 5)
    (ada,) = dealt(teacher, ["Ada"], {"game": "classic"})
    ada.ask("stand_in", is_wanted=True)
    assert game_from_json(ada.wait_for(is_over)["save"]).hit_round_limit


def test_only_the_latest_deserted_tables_are_kept(teacher, monkeypatch):
    monkeypatch.setattr(hall, "MAX_DESERTED", 1)
    ada = Seated(teacher.join("Ada"))
    for _ in range(3):
        ada.tab.ask("open_table")
        ada.ask("start_table", options=DECK, bots=1)
        code = ada.look()["code"]
        ada.ask("leave_table")
    assert [table["code"] for table in teacher.ask("list_tables")["tables"]] == [code]


def test_a_table_follows_the_class_list_and_stores_no_name(server, teacher):
    first, second = dealt(teacher)
    teacher.ask("rename_student", student=first.tab.id, name="Zed " * 14)
    second.wait_for(lambda news: news["players"][0].startswith("Zed Zed"))
    teacher.ask("remove_student", student=first.tab.id)
    assert second.wait_for(lambda news: news["moves"] > 0)["players"][0] == "Bot"
    rows = server.run(server.school.db.rows("SELECT plan FROM game_tables"))
    assert second.tab.id in json.dumps(rows)
    assert second.tab.name not in json.dumps(rows)
    teacher.ask("delete_class")
    assert not server.run(server.school.db.rows("SELECT * FROM moves"))
