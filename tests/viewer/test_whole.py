"""From the start screen to a saved and reopened file, in each game."""

import pytest

import searoom
from searoom.rulesets import GAMES, game_named
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import CTRL, Driver


def events(scenario):
    return searoom.run(scenario).to_dict()["events"]


def add(player, name, at):
    player.click("Add")
    player.enter(name)
    if player.dialog:
        player.fill(Class="medium", Movement="5", Turn="red", Structure="40")
    player.click(at)
    return player.mode.selected


@pytest.mark.parametrize("name", GAMES)
def test_new_table_place_plan_commit_undo_save_reopen(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, player = game_named(name), Driver()
    kind = next(listing.name for listing in game.catalogue() if listing.group == "ships")
    player.click(game.info.title)
    near_half = player.mode.table.size / 2 - 200j
    ours = add(player, kind, near_half)
    assert abs(ours.pose.at - near_half) < 3

    # The enemy is dropped on its bow, and nudged clear, so that sailing ahead must hit it.
    theirs = add(player, kind, ours.pose.place(1.2j * ours.outline.radius))
    player.click(next(side for side in game.info.sides if side != ours.side))
    for _ in range(40):
        player.key("up")

    player.click("Plan")
    player.drag(ours.pose.at, ours.pose.place(60j), ours.pose.place(400j))
    player.settle()
    if "fails" in player.labels:
        player.click("fails")
    foreseen = player.mode.plot.step.events[0].text
    assert len(player.mode.fan[0]) > 1 and not player.document.scenario.orders
    player.click("Commit move")
    ruled = events(player.document.scenario)
    assert ruled[0]["text"] == foreseen
    assert [e["other"] for e in ruled if e["kind"] in ("overlap", "collision")][:1] == [theirs.id]

    player.click("Undo")
    assert not events(player.document.scenario)
    player.key("y", CTRL)
    player.click("Save")
    player.enter("battle")
    assert events(searoom.load(tmp_path / "battle.toml")) == ruled

    player.click("Start")
    player.click("Open a file")
    player.click("battle.toml")
    player.settle()
    assert [moment.event.text for moment in player.mode.playback.moments] == [event["text"] for event in ruled]
    assert events(player.document.scenario) == ruled


def test_a_shot_is_committed_with_the_dice_that_were_rolled():
    ship = '[[ships]]\nid = "{}"\ntype = "CR90 A"\nat = [600, {}]\nspeed = 1\nheading = {}\n'
    text = 'game = "star-wars-armada"\n' + ship.format("a", 200, 0) + ship.format("b", 550, 180)
    player = Driver(Document(text), size=(1280, 1000))
    player.click(600 + 200j)
    player.settle()
    player.click("a front at b front")
    player.key("r")
    player.fill(roll="red hit, red hit", defend="[]")
    assert player.document.scenario.table.pieces["b"].shields["front"] == 0
    assert player.spot(player.document.scenario.steps[0].events[0].text)

    player.key("3")
    player.click(600 + 550j)
    player.key("e")
    player.fill(id="target")
    assert player.document.scenario.table.pieces["target"].shields["front"] == 0


def test_an_order_that_is_not_a_move_is_found_by_searching():
    player = Driver(Document(example("fire-as-she-bears").read_text()))
    player.key("2")
    player.key("o")
    player.settle()
    player.enter("end turn")
    player.key("return")
    assert player.document.entries("orders")[-1] == {"end_turn": True}


def test_a_squadron_flies_to_where_it_is_dragged():
    player = Driver(Document(example("ram-dispute").read_text()))
    player.key("2")
    player.drag(555 + 490j, 600 + 520j, 640 + 540j)
    player.key("return")
    assert abs(player.mode.table.pieces["ties"].pose.at - (640 + 540j)) < 2


def new_table(name):
    player = Driver(size=(1280, 1000))
    player.click(game_named(name).info.title)
    return player


@pytest.mark.parametrize(
    ("name", "kinds", "expected"),
    [
        (
            "dystopian-wars",
            ["Pugio", "Columbia", "Mars"],
            {"pugio": "alliance", "columbia": "union", "mars": "alliance"},
        ),
        ("kings-of-war-armada", ["Rabble", "Smasher"], {"rabble": "basilea", "smasher": "orcs"}),
        (
            "star-wars-armada",
            ["ISD II", "xwing", "tie fighter"],
            {"imperial": "empire", "x-wing": "rebel", "tie-fighter": "empire"},
        ),
        (
            "star-wars-armada",
            ["Acclamator I", "Munificent Comms"],
            {"acclamator": "republic", "munificent": "separatist"},
        ),
    ],
)
def test_added_pieces_get_telling_ids_and_face_an_enemy(name, kinds, expected):
    player = new_table(name)
    added = [add(player, kind, 200 + 250 * i + (800j if i else 200j)) for i, kind in enumerate(kinds)]
    assert {piece.id: piece.side for piece in added} == expected
    assert (added[0].pose.heading, added[1].pose.heading) == (0, 180)


def test_a_short_name_finds_the_very_card():
    assert add(new_table("star-wars-armada"), "ISD II", 500 + 400j).type == "Imperial II-class Star Destroyer"


def test_a_side_chosen_in_the_hand_lasts_and_a_ship_with_no_enemy_says_so():
    player = new_table("kings-of-war-armada")
    player.click("Add")
    assert not any("unknown" in option.detail for option in player.dialog.options)
    player.enter("Smasher")
    player.click("Later")
    player.click("orcs")
    player.click(300 + 400j)
    assert add(player, "Rabble", 600 + 400j).side == "orcs"
    assert player.spot("no enemy")
    player.click("basilea")
    assert not any("no enemy" in label for label in player.labels)


def test_the_start_screen_shows_a_demo_of_each_game_without_scrolling():
    labels = Driver().labels
    assert all(
        searoom.load(example(name)).title in labels for name in ("ram-dispute", "fire-as-she-bears", "three-inch-ram")
    )
