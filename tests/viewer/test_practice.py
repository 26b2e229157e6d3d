"""The practice opponent and the enemy's best reply, in the viewer."""

from searoom.render.scene.items import Label
from searoom.scenarios.document import Document
from tests.viewer.driver import CTRL, Driver

DUEL = """
game = "star-wars-armada"
play = "game"
first = "empire"
table = [914, 914]
ships = [
  { id = "demo", type = "Gladiator I", side = "empire", at = [450, 150], speed = 2 },
  { id = "frigate", type = "Nebulon-B Escort", side = "rebel", at = [480, 620], heading = 180, speed = 2 },
]
orders = [{ ship = "frigate", dials = ["navigate", "navigate"] }]
"""


def against_the_empire():
    player = Driver(Document(DUEL), size=(1280, 1000))
    player.click("Plan")
    player.key("escape")
    player.click("empire")
    player.settle()
    return player


def test_searoom_plays_its_side_until_the_turn_passes_and_waits_after_undo():
    player = against_the_empire()
    table = player.document.scenario.table
    assert table.turn == "rebel" and table.pieces["demo"].activated
    player.key("z", CTRL)
    player.settle()
    assert not player.document.scenario.table.pieces["demo"].activated
    player.click("Let empire play")
    player.settle()
    assert player.document.scenario.table.turn == "rebel"


def test_a_suggested_move_shows_the_best_reply_as_a_ghost():
    player = against_the_empire()
    player.click("frigate")
    player.key("g")
    player.click("Find moves")
    player.settle()
    assert any(isinstance(item, Label) and item.text.startswith("demo's") for item in player.viewer.session.scene())
    assert [reply.ship for reply in player.mode.on_show().result.best.replies] == ["demo"]
