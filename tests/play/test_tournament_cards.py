"""The cards that tournament fleets take most, where they meet each other and the players' own rulings."""

import pytest

import searoom
from tests.play.board import FIRE, NAV, SQUAD, Board, duel, rock, ship, squadron

SHOT = {"attack": "them", "from_": "front", "to": "front"}
HITS = ["red hit", "red hit", "black hit", "black hit"]


def test_gunnery_team_needs_the_command_on_the_last_squadron_of_a_run():
    """Each repetition against a further squadron is a new attack for card effects, so it is "the next attack"."""
    fighters = [squadron("a", "X-wing", "red", (580, 290)), squadron("b", "X-wing", "red", (620, 290))]
    early, late = (duel(FIRE, fighters, upgrades=["Gunnery Team"]) for _ in range(2))
    early.do("us", attack="a", from_="front", concentrate="dial")
    early.do("us", attack="b", from_="front")
    early.refuses("on the last squadron", "us", **SHOT)
    late.do("us", attack="a", from_="front")
    late.do("us", attack="b", from_="front", concentrate="dial")
    late.do("us", **SHOT)


@pytest.mark.parametrize(
    ("card", "gap", "obstacles"),
    [("Depowered Armament", 250, []), ("Disengaged Fire Control", 100, [rock("rock", "asteroid", (600, 285))])],
)
@pytest.mark.parametrize("damaged", [True, False])
def test_a_salvo_that_a_damage_card_forbids_leaves_the_attack_standing(card, gap, obstacles, damaged):
    venator = {"type": "Venator I", "at": [600, 300 + gap], "damage": 1, "faceup": [card] if damaged else []}
    board = duel(foe=venator, top={"obstacles": obstacles})
    board.do("us", **SHOT, defend=["salvo"])
    salvo = board.events[-1].fact
    assert (salvo.kind, bool(salvo.rolled)) == ("salvo", not damaged)


def test_advanced_projectors_split_a_redirect_as_the_defender_says():
    split = {"roll": HITS, "defend": "redirect rear 1 and left 2"}
    board = duel(foe={"upgrades": ["Advanced Projectors"]})
    board.do("us", **SHOT, **split)
    assert board["them"].shields == {"front": 2, "left": 1, "right": 3, "rear": 0}
    duel().refuses("one hull zone", "us", **SHOT, roll=HITS, defend="redirect right 1 and left 2")


def raddus_on_profundity(host=None):
    mc75 = ship("mc75", "MC75 Armored", "blue", (600, 300), upgrades=["Admiral Raddus", "Profundity"]) | (host or {})
    held = [
        {"id": name, "type": type, "side": "blue", "aside": True}
        for name, type in (("small", "Hammerhead Torpedo"), ("large", "MC80 Battle"))
    ]
    foe = ship("foe", "Raider I", "red", (1300, 800), 180) | (host or {})
    return Board(
        [mc75, *held, foe],
        [] if host else [squadron("x", "X-wing", "red", (450, 300))],
        play="game",
        first="blue",
        round=1 if host else 2,
    )


def test_profundity_launches_the_small_ship_and_leaves_raddus_for_the_large_one():
    board = raddus_on_profundity()
    assert "by Profundity" in board.do("small", deploy=[480, 300], speed=2).text
    assert board["x"].pose.at != 450 + 300j
    assert "by Admiral Raddus" in board.do("large", deploy=[790, 300], speed=2).text


def test_use_says_which_card_deploys_a_ship():
    board = raddus_on_profundity()
    board.refuses("under Profundity, small must be at distance 1", "small", deploy=[760, 300], use="Profundity")
    board.do("small", deploy=[720, 300], speed=2, use="Raddus")
    board.refuses("must be small", "large", deploy=[600, 520], speed=2)


def test_both_cards_set_a_ship_aside_whichever_is_named_first():
    board = raddus_on_profundity({"aside": True})
    board.do("small", set_aside=True)
    board.do("large", set_aside=True)
    assert (board["small"].set_aside_by, board["large"].set_aside_by) == ("Profundity", "Admiral Raddus")


def after_our_activation():
    fighters = [
        squadron("a", "TIE Fighter", "blue", (480, 250)),
        squadron("b", "TIE Fighter", "blue", (480, 300)),
        squadron("c", "TIE Fighter", "blue", (300, 500)),
        *(squadron(f"x{i}", "X-wing", "red", (900, 300 + 50 * i)) for i in range(2)),
    ]
    mate = ship("mate", "Raider I", "blue", (200, 200), dials=[NAV])
    board = duel(SQUAD, fighters, gap=200, friends=[mate], upgrades=["Pursuant"])
    board.straight("us")
    return board


def progress(table):
    return table.phase, table.turn, table.active, table.active_squadron, table.squadrons_left, table.squadrons_begun


LATER = {
    "at once": [],
    "in an enemy's activation": [("them", {"reveal": True})],
    "on our next turn": [("them", {"move": "0"})],
    "in the Squadron Phase": [("them", {"move": "0"}), ("mate", {"move": "0"})],
    "halfway through a turn of squadrons": [("them", {"move": "0"}), ("mate", {"move": "0"}), ("c", {"end": True})],
}


@pytest.mark.parametrize("moment", LATER)
@pytest.mark.parametrize("order", [{"squadron": "dial"}, {"use": "Pursuant"}])
def test_a_squadron_command_that_is_allowed_late_commands_and_leaves_the_turn_alone(moment, order):
    board = after_our_activation()
    for name, keys in LATER[moment]:
        board.do(name, **keys)
    before = progress(board.table)
    board.do("us", **order, allow="forgot")
    board.do("a", to=[450, 200])
    assert board["a"].activation.commanded_by == "us"
    board.do("us", end=True)
    assert progress(board.table) == before


def test_the_next_order_for_anything_else_ends_a_late_squadron_command():
    board = after_our_activation()
    board.do("us", squadron="dial", allow="forgot")
    board.refuses("it is red's", "mate", move="0")
    board.do("them", move="0")
    assert board.table.turn == "blue"


@pytest.mark.parametrize("order", [{"repair": "token"}, {"attack": "them"}, {"move": "0"}])
def test_no_other_late_order_passes_the_turn(order):
    board = after_our_activation()
    board.do("us", **order, allow="forgot")
    assert progress(board.table)[:3] == ("ship", "red", "")


def test_an_upgrade_that_is_discarded_by_hand_has_no_effect():
    board = duel(upgrades=["Spinal Armament", "External Racks"])
    board.do("us", manual="boarded", discard=["Spinal", "External Racks"])
    assert (len(board.do("us", **SHOT).fact.rolled), board["us"].not_modelled) == (4, ())


def test_a_refusal_names_the_order_that_would_work():
    aces = [squadron("jendon", "Colonel Jendon", "blue", (500, 200))]
    board = duel(squadrons=aces, upgrades=["Disposable Capacitors", "Comms Net", "Demolisher"])
    board.refuses("an order of its own", "us", **SHOT, use="Disposable Capacitors")
    board.refuses('manual = "Comms Net"', "us", use="Comms Net")
    board.refuses('allow = "Colonel Jendon"', "jendon", use="Colonel Jendon")
    board.refuses(r"to = \[x, y\]", "jendon", move="0")
    board.refuses("First activate us and them", next="round")
    board.refuses("take out roll.$", "us", **SHOT, roll=HITS[:2])


def test_reserve_hangar_deck_says_why_it_cannot_return_a_squadron():
    board = duel(squadrons=[squadron("tie", "TIE Fighter", "blue", (100, 700))], upgrades=["Reserve Hangar Deck"])
    board.do("tie", manual="shot down", damage=3)
    board.refuses("only at distance 1-5", "us", use="Reserve Hangar Deck", place={"tie": [680, 200]})


def chance_of_jamming(left, right):
    data = {
        "game": "star-wars-armada",
        "objective": "Jamming Barrier",
        "ships": [ship("us", "Gladiator I", "blue", (600, 200)), ship("them", "Victory II", "red", (600, 386.5), 180)],
        "obstacles": [rock("a", "objective token", left), rock("b", "objective token", right)],
        "orders": [{"ship": "us", "attack": "them", "from": "front", "to": "front"}],
    }
    outcomes = searoom.odds(searoom.from_dict(data)).to_dict()["outcomes"]
    return sum(outcome["chance"] for outcome in outcomes if "Jamming Barrier" in outcome["label"])


@pytest.mark.parametrize(
    ("left", "right", "chance"),
    [
        ((500, 290), (700, 290), 1),
        ((615, 290), (800, 290), 0.5),  # the sight line grazes a token
        ((700, 290), (800, 290), 0),
        ((610, 240), (500, 330), 0),  # the attacker is on a token
    ],
)
def test_odds_count_the_jamming_barrier(left, right, chance):
    assert chance_of_jamming(left, right) == pytest.approx(chance, abs=0.03)


@pytest.mark.parametrize(("card", "after_overlap"), [("Engine Techs", False), ("Quantum Storm", True)])
def test_a_preview_of_the_extra_maneuver_ends_where_the_two_orders_do(card, after_overlap):
    board = duel(upgrades=[card], gap=110)
    start = board.table
    assert "add --extra" in board.game.preview(start, "us", "dial").table.notes[-1]
    courses = board.game.preview(start, "us", "dial", extra=True).courses
    assert any(course.summary.startswith("overlaps") for course in courses) == after_overlap
    assert any(course.summary == "clear, then overlaps them" for course in courses)
    for course in courses[::5]:
        board.table = start
        board.do(**course.order)
        board.do(**course.then)
        assert board["us"].pose.at == pytest.approx(course.end.at)
        assert bool(board["them"].damage) == (course.outcome == "collision")


def test_there_is_no_extra_maneuver_to_preview_without_a_card_and_a_command():
    for upgrades, navigate, why in (([], "dial", "no card"), (["Engine Techs"], None, "navigate command")):
        board = duel(upgrades=upgrades)
        with pytest.raises(searoom.ScenarioError, match=why):
            board.game.preview(board.table, "us", navigate, extra=True)


def test_a_file_that_starts_deployed_is_told_how_to_hold_a_ship_back():
    duel().refuses("aside = true", "us", set_aside=True)
