"""A test for each statement about commanders between battles, and for the example of Sarah's commander."""

import json
from collections import Counter

import pytest

import searoom
from searoom import IllegalOrder
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES, ability
from searoom.rulesets.star_wars.campaign.commander import Commander, experience
from searoom.scenarios.document import Document
from tests.command import searoom as command

TIER_1 = [name for name, one in ABILITIES.items() if one.tier == 1]


def commander(*held, xp=20):
    return Commander("Sarah", tuple(map(ability, held)), xp)


def buy(who, name, replacing=None):
    return who.buying(ability(name), replacing and ability(replacing))


def held(who):
    return [one.name for one in who.abilities]


SARAH = commander("Independent Raider", "Master Gunner II")


def test_there_are_32_abilities_in_6_categories_and_3_tiers():
    assert sorted(Counter(one.category for one in ABILITIES.values()).values()) == [4, 5, 5, 5, 6, 7]
    assert {one.tier for one in ABILITIES.values()} == {1, 2, 3}


def test_a_new_commander_gains_one_tier_1_ability():
    assert Commander.created("Sarah", ability("Rockhopper I")) == commander("Rockhopper I", xp=0)
    with pytest.raises(IllegalOrder, match="tier-1"):
        Commander.created("Sarah", ability("Ion Technician"))


def test_a_purchase_moves_its_cost_from_available_to_spent():
    after = buy(buy(commander("Rockhopper I", xp=7), "Master Gunner I"), "Ready Defender")
    assert (after.xp, after.xp_spent) == (2, 5)


def test_a_purchase_needs_the_whole_cost():
    assert buy(commander("Rockhopper I", xp=3), "Master Gunner I").xp == 0
    with pytest.raises(IllegalOrder, match="costs 3 XP, and the commander has 2"):
        buy(commander("Rockhopper I", xp=2), "Master Gunner I")


def test_the_tiers_cannot_add_up_to_more_than_four():
    full = buy(commander("Ion Technician"), "Ordnance Expert")
    with pytest.raises(IllegalOrder, match="add up to 5"):
        buy(full, "Rockhopper I")


def test_a_rank_needs_the_rank_below():
    with pytest.raises(IllegalOrder, match="needs Master Navigator I,"):
        buy(commander("Rockhopper I"), "Master Navigator II")
    with pytest.raises(IllegalOrder, match="needs Rockhopper I,"):
        buy(commander("Master Navigator I"), "Rockhopper II")
    with pytest.raises(IllegalOrder, match="needs Master Navigator II,"):
        buy(commander("Master Navigator I"), "Master Navigator III")


def test_the_next_rank_replaces_the_one_below():
    assert held(buy(commander("Rockhopper I"), "Rockhopper II")) == ["Rockhopper II"]


def test_a_replaced_ability_leaves_the_roster_and_is_not_refunded():
    after = buy(commander("Rockhopper I", xp=3), "Ion Technician", "Rockhopper I")
    assert (held(after), after.xp) == (["Ion Technician"], 0)


def test_a_replacement_cannot_be_one_that_needs_a_lower_rank():
    with pytest.raises(IllegalOrder, match="can replace only Master Gunner I"):
        buy(commander("Rockhopper I", "Master Gunner I"), "Master Gunner II", "Rockhopper I")


def test_abilities_may_share_a_category_or_not():
    after = buy(buy(commander("Master Gunner I"), "Ambush Gunner I"), "Rockhopper I")
    assert [one.category for one in after.abilities] == ["Gunnery", "Gunnery", "Navigation"]


def test_an_ability_cannot_be_bought_twice_at_one_tier():
    once = buy(commander("Ready Defender"), "Rockhopper I")
    with pytest.raises(IllegalOrder, match="already has"):
        buy(once, "Rockhopper I")
    with pytest.raises(IllegalOrder, match="bought before"):
        buy(buy(once, "Repair Expert", "Rockhopper I"), "Rockhopper I")


@pytest.mark.parametrize("name", ABILITIES)
def test_every_ability_can_be_bought(name):
    path = [ability(name)]
    while path[0].requires:
        path.insert(0, path[0].requires)
    who = commander("Ready Defender" if name == "Repair Expert" else "Repair Expert")
    for step in path:
        who = who.buying(step)
    assert held(who)[1:] == [name]


@pytest.mark.parametrize("name", sorted(set(TIER_1) - {"Independent Raider", "Master Gunner I"}))
def test_sarah_can_add_a_tier_1_ability_of_any_category(name):
    assert held(buy(SARAH, name)) == ["Independent Raider", "Master Gunner II", name]


def test_sarah_can_replace_master_gunner_2_with_3():
    assert held(buy(SARAH, "Master Gunner III")) == ["Independent Raider", "Master Gunner III"]


@pytest.mark.parametrize("name", ["Rockhopper I", "Command Staff"])
def test_sarah_can_replace_independent_raider_with_an_ability_that_needs_no_lower_rank(name):
    assert held(buy(SARAH, name, "Independent Raider")) == [name, "Master Gunner II"]


@pytest.mark.parametrize(
    ("name", "replacing", "why"),
    [
        ("Ion Technician", None, "add up to 5(.|\n)*could replace Independent Raider or Master Gunner II"),
        ("Master Navigator II", None, "needs Master Navigator I"),
        ("Master Navigator II", "Independent Raider", "needs Master Navigator I"),
        ("Concealment III", "Master Gunner II", "needs Concealment II"),
        ("Master Gunner III", "Independent Raider", "can replace only Master Gunner II"),
        ("Master Gunner II", None, "already has"),
        ("Master Gunner I", None, "already has Master Gunner II"),
        ("Independent Raider", None, "already has"),
        ("Rockhopper I", "Ready Defender", "does not have Ready Defender"),
    ],
)
def test_sarah_cannot(name, replacing, why):
    with pytest.raises(IllegalOrder, match=why):
        buy(SARAH, name, replacing)


def test_sarahs_options_are_listed():
    either = ["Independent Raider", "Master Gunner II"]
    unranked = ["Ion Technician", "Ordnance Expert", "Additional Support", "Command Staff", "Command Bridge"]
    assert {option.ability.name: [one.name for one in option.replaces] for option in SARAH.options()} == {
        **{name: [] for name in TIER_1 if name not in ("Independent Raider", "Master Gunner I")},
        "Master Gunner III": ["Master Gunner II"],
        **dict.fromkeys([*unranked, "Fighter Group Leader"], either),
    }


@pytest.mark.parametrize(
    ("won", "margin", "cheaper", "xp"),
    [
        (True, 74, 0, 1),
        (True, 75, 24, 2),
        (True, 150, 25, 4),
        (False, 300, 0, 2),
        (False, 0, 50, 4),
        (True, -90, -50, 1),
    ],
)
def test_experience_from_a_battle(won, margin, cheaper, xp):
    assert sum(experience(won=won, margin=margin, fleet_gap=cheaper).values()) == xp


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "sarah.toml"
    assert command("commander", "new", path, "independent", "raider").exit_code == 0
    return path


def shown(*arguments):
    return json.loads(command("commander", *arguments, "--json").stdout)


def test_a_career(roster):
    assert "2 for winning by 160 points" in command("commander", "award", roster, "--won-by", 160).stdout
    assert {o["cost"] for o in shown("options", roster)["options"] if not o["affordable"]} == {4}
    command("commander", "buy", roster, "master gunner 1")
    command("commander", "award", roster, "--lost", "--cheaper-by", 25)
    assert "in place of Master Gunner I." in command("commander", "buy", roster, "MASTER GUNNER II").stdout
    command("commander", "award", roster, 5)
    command("commander", "buy", roster, "ion", "--replace", "raider")
    sarah = shown("show", roster)
    assert (sarah["name"], sarah["xp"], sarah["xp_spent"]) == ("Sarah", 2, 9)
    assert [one["name"] for one in sarah["abilities"]] == ["Ion Technician", "Master Gunner II"]


def test_an_assumed_cost_is_marked_until_the_roster_corrects_it(roster):
    assert [one["name"] for one in shown("abilities")["abilities"] if one["cost_assumed"]] == ["Master Engineer III"]
    roster.write_text(text := 'name = "S"\nabilities = "Master Engineer II"\nxp = 4\n')
    assert "4*" in command("commander", "options", roster).stdout
    assert "for 4 XP (an assumed cost)" in command("commander", "buy", roster, "master engineer 3").stdout
    roster.write_text(text + '[costs]\n"master engineer 3" = 1\n')
    assert "for 1 XP," in command("commander", "buy", roster, "master engineer 3").stdout
    assert shown("show", roster)["xp_spent"] == 1


def test_saving_keeps_comments_and_spellings(roster):
    typed = """\
# Season two
Name = 'Sarah'
Abilities = [
    "ready defender",  # free
    "{}",  # the plan
]
XP = {}  # after Lothal
"XP spent" = {}
"""
    roster.write_bytes(typed.format("rockhopper 1", 4, 2).replace("\n", "\r\n").encode("utf-8-sig"))
    command("commander", "buy", roster, "rockhopper 2")
    assert roster.read_text("utf-8-sig") == typed.format("Rockhopper II", 1, 5) + 'bought = ["Rockhopper II"]\n'


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new", "rockhopper 1"], "exists already"),
        (["new", "rockhopper 2", "--force"], "tier-1"),
        (["buy", "rockhopper 1"], "costs 2 XP"),
        (["buy", "master gunner"], "more than one ability"),
        (["buy", "rockhoper 1"], "Did you mean 'Rockhopper I'"),
        (["award"], "exactly one"),
        (["award", 2, "--lost"], "exactly one"),
        (["award", 2, "--cheaper-by", 50], "goes with"),
    ],
)
def test_a_refusal_leaves_the_roster_as_it_was(roster, arguments, message):
    before = roster.read_bytes()
    result = command("commander", arguments[0], roster, *arguments[1:])
    assert (result.exit_code, roster.read_bytes()) == (2, before)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "S"\nabilities = ["Ion Technician", "Command Staff", "Rockhopper I"]', "add up to 5"),
        ('name = "S"\nabilities = ["Rockhopper I", "Rockhopper II"]', "cannot have both"),
        ('name = "S"\nabilities = ["Rockhopper I"]\nxp = -1', "xp: this should be greater"),
        ('name = "S"\nabilites = []', "Did you mean 'abilities'"),
        ('game = "star-wars-armada"', "a scenario, not a roster"),
    ],
)
def test_a_bad_roster_names_the_cause(roster, text, message):
    roster.write_text(text)
    result = command("commander", "show", roster)
    assert result.exit_code == 2
    assert str(roster) in result.stderr and message in result.stderr


BATTLE = """
game = "star-wars-armada"
play = "game"
first = "empire"
fleets = [{side = "rebel", roster = "sarah.toml"}, {side = "empire"}]
ships = [
    {id = "cr90", type = "CR90 A", side = "rebel", at = [300, 300], speed = 1, flagship = true},
    {id = "victory", type = "Victory II", side = "empire", at = [900, 850], speed = 1},
]
"""
FLIES_OFF = """orders = [
    {ship = "cr90", dials = ["repair"]},
    {ship = "victory", dials = ["repair", "repair", "repair"]},
    {ship = "victory", move = "0"},
]"""


def test_a_scenario_takes_its_abilities_from_the_roster_beside_it(roster):
    (battle := roster.with_name("battle.toml")).write_text(BATTLE)
    assert searoom.load(battle).start.players["rebel"].abilities == ("Independent Raider",)
    battle.write_text(BATTLE.replace("sarah.toml", "sara.toml"))
    with pytest.raises(searoom.ScenarioError, match=r"fleet 1, .*sara\.toml: cannot read it"):
        searoom.load(battle)


RECORDED = BATTLE.replace("roster =", 'abilities = ["Independent Raider"], roster =')


def abilities_in(battle):
    return searoom.load(battle).start.players["rebel"].abilities


def advance(roster):
    command("commander", "award", roster, 3)
    assert command("commander", "buy", roster, "master gunner 1").exit_code == 0


@pytest.mark.parametrize(
    ("name", "link"),
    [("hoth.toml", "sarah.toml"), ("round 1/hoth.toml", "../sarah.toml"), ("round 1/hoth.toml", r"..\\sarah.toml")],
)
def test_a_battle_typed_by_hand_replays_the_same_after_a_purchase(roster, name, link):
    (battle := roster.parent / name).parent.mkdir(exist_ok=True)
    battle.write_text("# Hoth" + BATTLE.replace("sarah.toml", link) + FLIES_OFF)
    (coming := roster.with_name("next.toml")).write_text(BATTLE)
    roster.with_name("notes.toml").write_text("see sarah.toml")
    assert "sarah.toml has now: Independent Raider" in command("run", battle).stdout
    advance(roster)
    assert abilities_in(coming) == ("Independent Raider", "Master Gunner I")
    roster.unlink()
    assert abilities_in(battle) == ("Independent Raider",) and "# Hoth" in battle.read_text()


def test_the_viewer_copies_the_abilities_with_the_first_order(roster):
    (battle := roster.with_name("battle.toml")).write_text(BATTLE)
    Document.open(battle).save(battle)
    advance(roster)
    document = Document.open(battle)
    document.commit({"ship": "cr90", "dials": ["repair"]})
    document.save(battle)
    roster.write_text('name = "Sarah"\nabilities = []')
    assert abilities_in(battle) == ("Independent Raider", "Master Gunner I")


def test_a_battle_saved_from_python_keeps_its_abilities(roster):
    (battle := roster.with_name("battle.toml")).write_text(BATTLE)
    searoom.save(searoom.load(battle).then({"ship": "cr90", "dials": ["repair"]}), battle, overwrite=True)
    advance(roster)
    assert abilities_in(battle) == ("Independent Raider",)


def test_awarding_a_battle_of_the_first_format_writes_its_abilities_in(roster):
    (battle := roster.with_name("battle.toml")).write_text("format = 1  # Hoth" + BATTLE + FLIES_OFF)
    assert "Wrote the abilities" in command("commander", "award", roster, "--battle", battle).stdout
    advance(roster)
    assert abilities_in(battle) == ("Independent Raider",) and "# Hoth" in battle.read_text()


def test_experience_from_a_finished_game(roster):
    (battle := roster.with_name("battle.toml")).write_text(BATTLE)
    assert "not a finished game" in command("commander", "award", roster, "--battle", battle).stderr
    battle.write_text(RECORDED + FLIES_OFF)
    command("commander", "new", enemy := roster.with_name("enemy.toml"), "ready defender")
    # The rebels win by the Victory's 80 points, with a fleet 36 points cheaper.
    assert shown("award", roster, "--battle", battle)["xp"] == 3
    assert shown("award", enemy, "--battle", battle, "--side", "Empire")["xp"] == 2


def test_a_battle_is_awarded_once(roster):
    def award(name, text):
        (battle := roster.with_name(name)).write_text(text)
        return command("commander", "award", roster, "--battle", battle)

    played, corrected = RECORDED + FLIES_OFF, RECORDED + FLIES_OFF.replace("repair", "navigate")
    award("hoth 1.toml", played)
    for name, text in (("hoth 1.toml", played), ("hoth 1.toml", corrected), ("copy.toml", "# a copy" + played)):
        assert "has had the XP for hoth 1.toml" in award(name, text).stderr
    assert shown("show", roster)["xp"] == 3
    award("rematch.toml", corrected)
    assert shown("show", roster)["xp"] == 6
