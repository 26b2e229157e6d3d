"""Each keyword, ace and upgrade that changes squadrons' geometry, where it applies and where it does not.

Squadrons are 34.2 mm across, so centres 100 mm apart are at distance 1, 140 at distance 2 and 170 at distance 3.
"""

import pytest

from tests.play.board import NAV, SQUAD, Board, duel, rock, skirmish, squadron

DISTANCE = (0, 76.5, 124.5, 185, 245, 304.8)
MISS = "blue accuracy"


def ours(type, x=700, y=200, id="a", **more):
    return squadron(id, type, "blue", (x, y), **more)


def theirs(type, x=800, y=200, id="foe", **more):
    return squadron(id, type, "red", (x, y), **more)


def commanding(*squadrons, upgrades=(), **more):
    board = duel(SQUAD, squadrons, gap=400, upgrades=list(upgrades), **more)
    board.do("us", squadron="dial")
    return board


def squadron_phase(*squadrons, **more):
    board = duel(NAV, squadrons, gap=400, speed=0, foe={"speed": 0}, **more)
    for name in ("us", "them"):
        board.do(name, move="")
    return board


def assert_speed(board, speed, **keys):
    x, y = board["a"].pose.at.real, board["a"].pose.at.imag
    board.refuses("longer", "a", to=[x, y + DISTANCE[speed] + 1], **keys)
    board.do("a", to=[x, y + DISTANCE[speed]], **keys)


@pytest.mark.parametrize(
    ("card", "type", "others", "speed"),
    [
        ("Vector", "TIE Fighter", [], 5),
        ("Vector", "TIE Bomber", [], 4),
        ("Corrupter", "TIE Bomber", [], 5),
        ("Corrupter", "TIE Fighter", [], 4),
        ("Admiral Chiraneau", "TIE Fighter", [theirs("X-wing")], 2),
        ("Admiral Chiraneau", "TIE Fighter", [], 4),
        ("Admiral Chiraneau, Corrupter", "TIE Bomber", [theirs("X-wing")], 3),
        ("Defiance", "Tycho Celchu", [theirs("Ketsu Onyo")], 3),
        ("Defiance", "Tycho Celchu", [theirs("Ketsu Onyo", 840)], 5),
        ("Admiral Chiraneau, Vector", "TIE Fighter", [theirs("Ketsu Onyo")], 2),
    ],
)
def test_a_commanded_squadrons_speed(card, type, others, speed):
    assert_speed(commanding(ours(type), *others, upgrades=card.split(", ")), speed)


def test_a_ships_cards_do_not_speed_a_squadron_in_the_squadron_phase():
    assert_speed(squadron_phase(ours("TIE Fighter"), upgrades=["Vector"]), 4)
    squadron_phase(ours("TIE Fighter"), theirs("X-wing"), upgrades=["Admiral Chiraneau"]).refuses(
        "engaged", "a", to=[700, 210]
    )


@pytest.mark.parametrize(("played", "speed"), [(False, 4), (True, 5)])
def test_independence_gives_speed_4_for_the_attack_and_all_fighters_adds_to_it(played, speed):
    board = duel(
        SQUAD,
        [ours("YT-1300"), theirs("X-wing", 760, 470)],
        gap=400,
        upgrades=["Independence", "All Fighters, Follow Me!"],
    )
    if played:
        board.do("us", use="All Fighters")
    board.do("us", squadron="dial")
    board.refuses(f"has speed {2 + played}", "a", to=[700, 400])
    assert_speed(board, speed, use="Independence")
    board.refuses("cannot attack", "a", attack="foe")


@pytest.mark.parametrize(
    ("card", "type", "others", "moves"),
    [
        (None, "YT-1300", [theirs("X-wing")], False),
        (None, "YT-1300", [theirs("TIE Bomber")], True),
        (None, "Tel Trevura", [theirs("X-wing")], True),
        (None, "Tel Trevura", [theirs("X-wing"), theirs("TIE Bomber", 700, 100, "heavy")], False),
        (None, "X-wing", [theirs("X-wing"), ours("HWK-290", 700, 100, "intel")], True),
        (None, "X-wing", [theirs("X-wing"), ours("HWK-290", 700, 60, "intel")], False),
        (None, "X-wing", [theirs("HWK-290")], False),
        (None, "Tycho Celchu", [theirs("X-wing"), theirs("X-wing", 700, 100, "more")], True),
        ("Plo Koon (commander)", "V-19", [theirs("X-wing"), ours("Delta-7", 700, 100, "adept")], True),
        ("Plo Koon (commander)", "V-19", [theirs("X-wing"), ours("Delta-7", 700, 60, "adept")], False),
        ("Plo Koon (commander)", "Delta-7", [theirs("X-wing"), ours("Delta-7", 700, 100, "adept")], False),
        ("Hot Landing", "Delta-7", [theirs("X-wing")], True),
        ("Hot Landing", "V-19", [theirs("X-wing")], False),
    ],
)
def test_whether_an_engaged_squadron_may_move_in_the_squadron_phase(card, type, others, moves):
    board = squadron_phase(ours(type), *others, upgrades=[card] if card else [])
    if moves:
        board.do("a", to=[700, 260])
    else:
        board.refuses("cannot move", "a", to=[700, 260])


def test_hot_landing_gives_no_grit_under_a_command():
    commanding(ours("Delta-7"), theirs("X-wing"), upgrades=["Hot Landing"]).refuses("cannot move", "a", to=[700, 260])


def test_instigator_holds_even_grit_and_counts_for_swarm_but_may_be_attacked():
    near = [theirs("Tel Trevura", 700), theirs("Tel Trevura", 480, id="far"), theirs("Tycho Celchu", 600, 100, "tycho")]
    board = skirmish(gap=400, upgrades=["Instigator"], squadrons=[*near, ours("TIE Fighter", 820)])
    board.refuses("engaged with us", "foe", to=[700, 260])
    for name in ("far", "tycho"):
        board.do(name, to=[board[name].pose.at.real, 60])
    board.do("foe", attack="us")
    board.do("a", manual="closer", at=[800, 200])
    event = board.do("a", attack="foe", roll=[MISS, MISS, MISS, "blue hit"], reroll=MISS, lock=[])
    assert "Swarm" in " ".join(event.explanation.effects)


@pytest.mark.parametrize(
    ("type", "guard", "card", "x", "may"),
    [
        ("X-wing", "TIE Fighter", None, 700, False),
        ("X-wing", "TIE Bomber", None, 700, True),
        ("X-wing", "TIE Bomber", "Advanced Transponder Net", 700, False),
        ("X-wing", "TIE Bomber", "Advanced Transponder Net", 790, True),
        ("Tycho Celchu", "TIE Bomber", "Advanced Transponder Net", 700, True),
    ],
)
def test_whether_an_engaged_squadron_may_attack_a_ship(type, guard, card, x, may):
    board = skirmish(gap=400, upgrades=[card] if card else [], squadrons=[ours(guard, x, 240), theirs(type, 700, 190)])
    if may:
        board.do("foe", attack="us")
    else:
        board.refuses("cannot attack a ship", "foe", attack="us")


def fight(*squadrons, **more):
    return Board([], squadrons, **more)


@pytest.mark.parametrize(
    ("type", "target", "other", "refusal"),
    [
        ("TIE Fighter", "Y-wing", theirs("X-wing", 600, id="b"), "Escort"),
        ("TIE Fighter", "Y-wing", theirs("X-wing", 560, id="b"), None),
        ("IG-88", "Y-wing", theirs("X-wing", 600, id="b"), None),
        ("X-wing", "TIE Bomber", theirs("Tel Trevura", 600, id="b"), "Escort"),
        ("X-wing", "TIE Bomber", theirs("Tel Trevura", 600, id="b", exhausted=["brace", "scatter"]), None),
        ("X-wing", "Valen Rudor", theirs("TIE Bomber", 600, id="b"), "another squadron"),
        ("X-wing", "Valen Rudor", theirs("TIE Bomber", 560, id="b"), None),
        ("IG-88", "Valen Rudor", theirs("TIE Advanced", 600, id="b"), "another squadron"),
    ],
)
def test_which_squadron_may_be_attacked(type, target, other, refusal):
    board = fight(ours(type), theirs(target), other)
    if refusal:
        board.refuses(refusal, "a", attack="foe")
    else:
        board.do("a", attack="foe")


@pytest.mark.parametrize(
    ("type", "x", "others", "countered"),
    [
        ("X-wing", 800, [], True),
        ("IG-88", 800, [], False),
        ("E-wing", 800, [], True),
        ("E-wing", 840, [], False),
        ("Valen Rudor", 800, [], True),
        ("Valen Rudor", 800, [ours("TIE Bomber", 900, id="b")], False),
    ],
)
def test_who_is_countered(type, x, others, countered):
    board = fight(ours(type), theirs("YT-1300", x), *others)
    board.do("a", attack="foe")
    assert ("counter" in [event.kind for event in board.events]) == countered


@pytest.mark.parametrize(
    ("type", "x", "dice"), [("E-wing", 800, 4), ("E-wing", 858, 3), ("E-wing", 860, 0), ("X-wing", 840, 0)]
)
def test_snipe_reaches_distance_2_with_its_own_dice(type, x, dice):
    board = fight(ours(type), theirs("YT-1300", x))
    (shot,) = board.game.measure(board.table, "a", "foe").shots
    assert (shot.allowed, sum(shot.dice.values())) == (bool(dice), dice)
    if dice:
        assert len(board.do("a", attack="foe").fact.rolled) == dice


def test_snipe_obeys_escort_and_does_not_reach_ships():
    fight(ours("E-wing"), theirs("Y-wing", 840), theirs("X-wing", 600, id="b")).refuses("Escort", "a", attack="foe")
    skirmish(squadrons=[theirs("E-wing", 740)]).refuses("out of range", "foe", attack="us")


def test_ahsoka_the_officer_gives_snipe_to_three_commanded_squadrons_that_are_not_unique():
    wing = [ours("V-19", 700, y, f"v{i}") for i, y in enumerate((140, 180, 220, 260))]
    ace, foe = ours("Axe", 840, 60), theirs("YT-1300", 840, hull=30)
    board = duel(
        SQUAD,
        [*wing, ace, foe],
        type="ISD II",
        dials=[SQUAD] * 3,
        tokens=[SQUAD],
        gap=400,
        upgrades=["Ahsoka Tano (Republic officer)"],
    )
    board.do("us", squadron="both")
    for name in ("v0", "v1", "v2"):
        assert len(board.do(name, attack="foe").fact.rolled) == 3
    board.refuses("out of range", "v3", attack="foe")
    commanding(ours("Axe"), theirs("YT-1300", 840), upgrades=["Ahsoka Tano (Republic officer)"]).refuses(
        "out of range", "a", attack="foe"
    )


@pytest.mark.parametrize(("y", "reaches"), [(300, True), (340, False)])
def test_rhymer_lets_friends_at_distance_1_attack_ships_at_close_range(y, reaches):
    board = skirmish(gap=400, squadrons=[theirs("TIE Bomber", 755), theirs("Major Rhymer", 755, y, "rhymer")])
    shots = board.game.measure(board.table, "foe", "us").shots
    assert any(shot.dice == {"black": 1} for shot in shots) == reaches


@pytest.mark.parametrize(
    ("attacker", "defender", "other", "obstructed"),
    [
        ("X-wing", "Ciena Ree", None, True),
        ("Ciena Ree", "X-wing", None, False),
        ("DIS-T81", "Ciena Ree", None, False),
        ("TIE Fighter", "V-19", theirs("Luminara Unduli", 600, id="b"), True),
        ("TIE Fighter", "V-19", theirs("Luminara Unduli", 880, id="b"), False),
        ("TIE Fighter", "Axe", theirs("Luminara Unduli", 600, id="b"), False),
    ],
)
def test_which_aces_obstruct(attacker, defender, other, obstructed):
    board = fight(ours(attacker), theirs(defender), *filter(None, [other]))
    assert board.do("a", attack="foe").fact.obstructed == obstructed


def effects(event):
    return " ".join(event.explanation.effects)


@pytest.mark.parametrize("obstructed", [True, False])
def test_dfs_311_has_a_die_of_an_obstructed_attack_rerolled(obstructed):
    board = fight(ours("X-wing"), theirs("DFS-311"), obstacles=[rock("rock", "debris", (750, 200))] * obstructed)
    event = board.do("a", attack="foe", roll=["blue hit"] * 3 + [MISS])
    assert ("DFS-311: the blue hit is rerolled" in effects(event), event.fact.damage) == (obstructed, 3 - obstructed)


@pytest.mark.parametrize(
    ("friend", "x", "dodges"), [("Vulture", 600, 1), ("Belbullab-22", 600, 0), ("Vulture", 560, 0)]
)
def test_screen_dodges_for_each_other_friend_that_engages_the_attacker(friend, x, dodges):
    board = fight(ours("X-wing"), theirs("Belbullab-22 Starfighter"), theirs(friend, x, id="b"))
    assert board.do("a", attack="foe", roll=["blue hit"] * 4 + [MISS] * dodges).fact.damage == 4 - dodges


@pytest.mark.parametrize(("x", "swarms"), [(900, True), (940, False)])
def test_swarm_needs_another_squadron_to_engage_the_defender(x, swarms):
    board = fight(ours("TIE Fighter"), theirs("Y-wing"), ours("TIE Bomber", x, id="b"))
    assert board.do("a", attack="foe", roll=[MISS] * 3 + ["blue hit"] * swarms).fact.damage == swarms


def test_dbs_404_adds_a_die_for_1_damage_only_when_touching():
    fight(ours("DBS-404"), theirs("YT-1300", 740)).refuses("must touch", "a", attack="foe", use="DBS-404")
    board = fight(ours("DBS-404"), theirs("YT-1300", 734.2))
    assert (len(board.do("a", attack="foe", use="DBS-404").fact.dice), board["a"].damage) == (3, 1)


def test_plo_koon_adds_an_accuracy_against_a_ship_near_the_fleet():
    for gap, dice in ((180, 2), (190, 1)):
        board = skirmish(gap=gap, upgrades=["Plo Koon (commander)"], squadrons=[ours("V-19", 690, 286 + gap)])
        assert len(board.do("a", attack="them").fact.dice) == dice


def test_mauler_damages_those_that_he_engages_after_a_move_and_not_across_an_obstacle():
    foes = [theirs("X-wing", x, 400, name) for name, x in (("engaged", 800), ("hidden", 600), ("far", 840))]
    board = fight(ours("Mauler Mithel"), *foes, obstacles=[rock("rock", "debris", (650, 400))])
    board.do("a", to=[700, 400])
    assert [board[name].damage for name in ("engaged", "hidden", "far")] == [1, 0, 0]


def test_anakin_spends_a_token_to_ignore_engagement_for_his_activation():
    board = commanding(ours("Anakin Skywalker (Y-wing)"), theirs("X-wing"), theirs("Y-wing", 800, 270, "b"))
    board.refuses("engaged", "a", to=[720, 230])
    board.do("a", to=[720, 230], use="Anakin")
    board.do("a", attack="b")
    assert sum(token.exhausted for token in board["a"].defense) == 1


def relay_ship(card, x, type="Quasar Fire I"):
    return {
        "id": "relay",
        "type": type,
        "side": "blue",
        "at": [x, 200],
        "speed": 1,
        "upgrades": [card],
        "dials": [NAV] * 2,
    }


@pytest.mark.parametrize(
    ("type", "x", "more", "reached"),
    [
        # Medium range ends at a centre of x = 825.6, and long range at 943.4.
        ("TIE Fighter", 830, {}, False),
        ("TIE Fighter", 940, {"upgrades": ["Boosted Comms"]}, True),
        ("TIE Fighter", 945, {"upgrades": ["Boosted Comms"]}, False),
        ("TIE Fighter", 1030, {"by": ours("VCX-100", 820, id="b")}, True),
        ("TIE Fighter", 1045, {"by": ours("VCX-100", 820, id="b")}, False),
        ("TIE Fighter", 1030, {"by": ours("VCX-100", 830, id="b")}, False),
        ("TIE Fighter", 1030, {"by": ours("VCX-100", 900, id="b"), "upgrades": ["Boosted Comms"]}, True),
        ("Y-wing Squadron", 1030, {"by": ours("Matchstick", 820, id="b")}, True),
        ("V-19", 1030, {"by": ours("Matchstick", 820, id="b")}, False),
        ("TIE Fighter", 1430, {"friends": [relay_ship("Centicore", 1200)]}, True),
        ("TIE Fighter", 1440, {"friends": [relay_ship("Centicore", 1200)]}, False),
        ("TIE Fighter", 1600, {"friends": [relay_ship("Centicore", 1200)], "by": ours("Lambda", 1400, id="b")}, True),
        ("V-19", 1370, {"friends": [relay_ship("Triumphant", 1200)], "top": {"round": 2}}, True),
        ("V-19", 1380, {"friends": [relay_ship("Triumphant", 1200)], "top": {"round": 2}}, False),
        ("Delta-7", 1370, {"friends": [relay_ship("Triumphant", 1200)], "top": {"round": 2}}, False),
        ("V-19", 1370, {"friends": [relay_ship("Triumphant", 1200)]}, False),
    ],
)
def test_how_far_a_squadron_command_reaches(type, x, more, reached):
    keys = {key: value for key, value in more.items() if key != "by"}
    board = commanding(ours(type, x), *filter(None, [more.get("by")]), **keys)
    if reached:
        board.do("a", end=True)
    else:
        board.refuses("beyond that", "a", end=True)


def test_relay_1_passes_on_one_squadron():
    board = commanding(ours("VCX-100", 820, id="relay"), ours("X-wing", 1000), ours("X-wing", 1000, 250, "b"))
    board.do("a", end=True)
    board.refuses("beyond that", "b", end=True)


def test_flight_commander_commands_from_where_the_ship_ends():
    board = duel(SQUAD, [ours("TIE Fighter", 600, 480)], gap=500, upgrades=["Flight Commander"])
    board.straight("us")
    board.do("us", squadron="dial")
    board.do("a", to=[700, 480])
    board.refuses("has moved", "us", move="0")
    plain = duel(SQUAD, [ours("TIE Fighter", 600, 480)], gap=500)
    plain.straight("us")
    plain.refuses("activation ended", "us", squadron="dial")


def test_squall_moves_three_unengaged_squadrons_before_the_reveal():
    wing = [ours("TIE Fighter", 500, y, f"t{i}") for i, y in enumerate((140, 180, 220, 260))]
    board = duel(
        NAV,
        [*wing, ours("TIE Fighter"), theirs("X-wing"), theirs("X-wing", 300, 260, "b")],
        gap=400,
        upgrades=["Squall"],
    )
    board.refuses("not engaged", "a", to=[700, 210], use="Squall")
    board.refuses("end its move engaged", "t3", to=[400, 260], use="Squall")
    board.refuses("longer", "t3", to=[500, 385], use="Squall")
    for name, y in (("t3", 384), ("t2", 300), ("t0", 100)):
        board.do(name, to=[500, y], use="Squall")
    assert not board["t0"].activated
    board.refuses("no more than 3", "t1", to=[500, 190], use="Squall")
    late = duel(NAV, wing, gap=400, upgrades=["Squall"])
    late.do("us", reveal=True)
    late.refuses("too late", "t0", to=[500, 100], use="Squall")


def test_fighter_coordination_team_moves_squadrons_after_each_maneuver_whatever_their_speed():
    near = [ours("TIE Fighter", 700, 300), ours("TIE Fighter", 900, 300, "far")]
    board = duel(NAV, near, gap=500, upgrades=["Fighter Coordination Team", "Engine Techs", "Boosted Comms"])
    card = {"use": "Fighter Coordination Team"}
    board.refuses("after its ship's maneuver", "a", to=[700, 310], **card)
    board.straight("us", navigate="dial")
    board.refuses("beyond that", "far", to=[900, 310], **card)
    assert_speed(board, 1, **card)
    board.refuses("already acted", "a", to=[700, 400], **card)
    board.do("us", move="0", use="Engine Techs")
    board.do("a", to=[700, 400], **card)


def test_cloak_moves_an_engaged_squadron_once_every_squadron_has_activated():
    board = squadron_phase(ours("TIE Phantom"), theirs("X-wing"))
    board.refuses("once every squadron", "a", to=[700, 250], use="Cloak")
    for name in ("a", "foe"):
        board.do(name, end=True)
    assert board.table.round == 1
    assert_speed(board, 1, use="Cloak")
    assert board.table.round == 2


def test_an_order_for_the_next_round_passes_over_cloak():
    board = squadron_phase(ours("TIE Phantom"))
    board.do("a", end=True)
    board.do("us", dials=[NAV])
    assert board.table.round == 2


def test_wedge_the_officer_gives_cloak_to_plain_squadrons_for_a_token():
    wing = [ours("X-wing"), ours("Luke Skywalker", 700, 100, "ace"), ours("VCX-100", 500, id="strategic")]
    board = squadron_phase(*wing, upgrades=["Wedge Antilles (officer)"], tokens=[SQUAD])
    board.refuses("not unique", "us", use="Wedge", target="ace")
    board.refuses("without Strategic", "us", use="Wedge", target="strategic")
    board.do("us", use="Wedge", target="a")
    for name in ("a", "ace", "strategic"):
        board.do(name, end=True)
    assert_speed(board, 1, use="Cloak")
    assert (board["us"].tokens, board["a"].has("cloak")) == ((), 0)


@pytest.mark.parametrize(("type", "both"), [("YT-2400", True), ("X-wing", False)])
def test_rogue_moves_and_attacks_in_the_squadron_phase(type, both):
    board = squadron_phase(ours(type), theirs("YT-1300", 900))
    board.do("a", to=[800, 200])
    if both:
        board.do("a", attack="foe")
    else:
        board.refuses("has had its activation", "a", attack="foe")


def test_hera_gives_rogue_to_two_friends_at_distance_2_as_the_phase_starts():
    wing = [ours("Hera Syndulla (VCX-100)", 700, 340, "hera"), ours("X-wing"), ours("X-wing", 700, 510, "far")]
    board = squadron_phase(*wing, theirs("YT-1300", 900))
    board.refuses("beyond that", "hera", use="Hera", target=["a", "far"])
    board.do("hera", use="Hera", target="a")
    board.do("a", to=[800, 200])
    board.do("a", attack="foe")
    board.refuses("start of the Squadron Phase", "hera", use="Hera", target="hera")


def test_han_moves_and_attacks_before_any_ship():
    board = duel(NAV, [ours("Han Solo"), theirs("YT-1300", 900)], gap=400)
    board.do("a", use="Han Solo")
    board.do("a", to=[800, 200])
    board.do("a", attack="foe")
    board.straight("us")
    late = duel(NAV, [ours("Han Solo")], gap=400)
    late.straight("us")
    late.refuses("before any ship", "a", use="Han Solo")


def test_hyperwave_activates_the_chosen_squadrons_in_one_turn_with_their_ai():
    wing = [ours("Vulture", 900, y, f"v{i}") for i, y in enumerate((160, 200, 240))]
    board = squadron_phase(
        *wing,
        ours("Vulture", 960, 60, "far"),
        theirs("YT-1300", 1000, hull=30),
        type="Victory II",
        dials=[NAV] * 3,
        upgrades=["Hyperwave Signal Boost"],
    )
    board.refuses("beyond that", "us", use="Hyperwave", target="far")
    board.do("us", use="Hyperwave", target=["v0", "v1", "v2"])
    board.refuses("has chosen", "far", end=True)
    for name in ("v0", "v1", "v2"):
        assert board.table.turn == "blue"
        assert len(board.do(name, attack="foe").fact.dice) == 3
    board.do("foe", end=True)
    board.do("far", end=True)
    assert board["us"].exhausted == ("Hyperwave Signal Boost",)


def test_kickback_moves_straight_after_his_attack_though_engaged():
    board = squadron_phase(ours("Kickback"), theirs("YT-1300"))
    board.refuses("straight after", "a", to=[700, 250], use="Kickback")
    board.do("a", attack="foe")
    assert "a may use Kickback now." in board.events[-1].explanation.notes
    assert_speed(board, 1, use="Kickback")
    board.refuses("straight after", "a", to=[700, 250], use="Kickback")


@pytest.mark.parametrize(("defend", "moves"), [(["scatter"], True), ([], False)])
def test_whisper_moves_after_spending_a_token(defend, moves):
    board = squadron_phase(ours("Whisper"), theirs("YT-1300"), top={"first": "blue"})
    board.do("a", end=True)
    board.do("foe", attack="a", roll=["blue hit"] * 3, defend=defend)
    if moves:
        assert_speed(board, 1, use="Whisper")
    else:
        board.refuses("straight after", "a", to=[700, 250], use="Whisper")


@pytest.mark.parametrize(("x", "answers"), [(840, True), (870, False)])
def test_strategic_moves_a_token_at_distance_1_and_moralo_answers_at_distance_2(x, answers):
    token = {"obstacles": [{"id": "token", "type": "objective token", "at": [700, 400]}]}
    board = squadron_phase(ours("VCX-100"), theirs("Moralo Eval", x, 400), top=token)
    board.refuses("only at distance 1", "a", use="Strategic", place={"token": [700, 250]})
    board.do("a", to=[700, 320])
    board.refuses("too far", "a", use="Strategic", place={"token": [700, 430]})
    board.do("a", use="Strategic", place={"token": [700, 250]})
    assert board["token"].pose.at == 700 + 250j
    if answers:
        board.do("foe", to=[780, 360], use="Moralo")
        board.do("foe", attack="a", use="Moralo")
        assert not board["foe"].activated
    else:
        board.refuses("straight after", "foe", to=[800, 400], use="Moralo")


def test_ig_88b_attacks_each_enemy_at_distance_1_obstructed_in_place_of_activating():
    foes = [theirs("YT-1300", x, id=name) for name, x in (("foe", 900), ("b", 700))]
    board = squadron_phase(ours("IG-88B", 800), *foes)
    for name in ("foe", "b"):
        assert len(board.do("a", attack=name, use="IG-88B").fact.rolled) == 3
    board.refuses("already acted", "a", attack="b", use="IG-88B")
    board.refuses("has had its activation", "a", attack="b")


def test_haor_chall_attacks_a_ship_before_it_moves_though_engaged():
    board = duel(NAV, [theirs("Haor Chall Prototypes", 700), ours("X-wing", 800)], gap=400)
    board.do("foe", attack="us", use="Haor Chall")
    board.refuses("already acted", "foe", attack="us", use="Haor Chall")
    assert not board["foe"].activated
    late = duel(NAV, [theirs("Haor Chall Prototypes", 700), ours("X-wing", 800)], gap=400, speed=0)
    late.straight("us")
    late.refuses("activation ended", "foe", attack="us", use="Haor Chall")


def test_hondo_activates_a_squadron_or_places_one_that_has_activated():
    board = fight(ours("Hondo Ohnaka"), theirs("Mauler Mithel"), theirs("X-wing", 840, 240, "far"))
    board.refuses("beyond that", "a", use="Hondo", target="far")
    board.refuses("has not", "a", use="Hondo", place={"foe": [600, 200]})
    board.do("a", use="Hondo", target="foe")
    board.refuses("too far", "a", use="Hondo", place={"foe": [580, 200]})
    board.do("a", use="Hondo", place={"foe": [600, 200]})
    assert (board["foe"].pose.at, board["a"].damage) == (600 + 200j, 0)


def test_dragging_a_squadron_offers_its_cards_and_stops_at_their_distance():
    board = skirmish(gap=400, upgrades=["Squall", "Independence"], squadrons=[ours("YT-1300")])
    movement = board.game.movement(board.table, board["a"])
    assert [choice.label for choice in movement.choices(movement.start())] == ["no card", "Squall"]
    board.do("us", squadron="dial")
    movement = board.game.movement(board.table, board["a"])
    orders = {choice.label: movement.toward(choice.order, 700 + 900j) for choice in movement.choices(movement.start())}
    reach = {label: round(order["to"][1] - 200, 1) for label, order in orders.items()}
    assert reach == {"no card": DISTANCE[2], "Squall": DISTANCE[2], "Independence": DISTANCE[4]}
    board.do(**orders["Independence"])


def test_iden_versio_gives_a_raid_token_at_close_range_in_a_squadron_command():
    board = duel(SQUAD, upgrades=["Iden Versio"])
    board.refuses("squadron command", "us", use="Iden", target="them", command="repair")
    board.do("us", squadron="dial")
    board.do("us", use="Iden", target="them", command="repair")
    assert (board["them"].raid, board["us"].upgrades) == (("repair",), ())


@pytest.mark.parametrize(
    ("type", "x", "raids"), [("Delta-7", 770, True), ("Delta-7", 780, False), ("V-19", 770, False)]
)
def test_hot_landing_raids_a_ship_at_distance_2_of_a_lost_adept(type, x, raids):
    board = squadron_phase(ours(type, x, 686, damage=3), theirs("X-wing", x + 90, 686), upgrades=["Hot Landing"])
    board.do("a", end=True)
    board.do("foe", attack="a", roll=["blue hit"] * 4, modify=[], reply=[])
    order = {"use": "Hot Landing", "target": "them", "command": "repair"}
    if raids:
        board.do("us", **order)
    assert board["them"].raid == ("repair",) * raids
    board.refuses("straight after" if raids else "only at distance 1-2", "us", **order)


@pytest.mark.parametrize(("exhausted", "damage"), [(["brace"], 1), ([], 4)])
def test_tel_trevura_recovers_3_hull_if_he_discards_a_token_even_from_destruction(exhausted, damage):
    board = fight(ours("X-wing"), theirs("Tel Trevura", damage=2, exhausted=exhausted))
    board.do("a", attack="foe", roll=["blue hit"] * 4, defend="brace")
    assert (board["foe"].damage, board["foe"].in_play) == (damage, damage < 4)


def test_a_snipe_is_drawn_to_distance_2_and_is_never_at_medium_range():
    board = fight(ours("E-wing"), theirs("X-wing", 858.5))
    (arc,) = board.game.shooting(board.table).arcs(board["a"])
    assert list(arc.bands) == ["distance 1", "distance 2"]
    assert board.do("a", attack="foe").fact.range == "close"
    board.refuses("itself", "a", attack="a", allow="why not")


def test_strategic_acts_after_each_move_in_a_round():
    token = {"obstacles": [{"id": "token", "type": "objective token", "at": [700, 280]}]}
    board = duel(SQUAD, [ours("VCX-100")], gap=400, top=token, upgrades=["Fighter Coordination Team"])
    board.do("us", squadron="dial")
    board.do("a", to=[700, 210])
    board.do("a", use="Strategic", place={"token": [760, 210]})
    board.straight("us")
    board.do("a", to=[720, 210], use="Fighter Coordination Team")
    board.do("a", use="Strategic", place={"token": [720, 270]})
