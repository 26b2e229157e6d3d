"""Entries that are likely slips: a command refuses them, and the viewer shows them so that they can be mended."""

import pytest

import searoom
from searoom.geometry.pose import Pose
from searoom.render.interaction.session import Session
from searoom.render.scene.items import Label
from searoom.scenarios.document import Document

HEADS = {
    "kings": 'game = "kings-of-war-armada"\n[[ships]]\nid = "a"\ntype = "Hammerfist"\nmovement = 5\n',
    "dystopian": 'game = "dystopian-wars"\nedition = "4.00"\n[[ships]]\nid = "a"\ntype = "Pugio"\n',
    "star": 'game = "star-wars-armada"\n[[ships]]\nid = "a"\ntype = "CR90 A"\nspeed = 2\n',
}
INCHES_AS_MM = HEADS["star"] + "at = [24, 8]\n"


def terrain(kind, more="", game="kings"):
    obstacle = f'[[obstacles]]\nid = "m"\ntype = "{kind}"\nat = [20, 15]\ndiameter = 3\n{more}\n'
    return f'{HEADS[game]}at = [20, 10]\n{obstacle}[[orders]]\nship = "a"\nmove = "F F"\n'


def stops(text):
    return "collision" in [event.kind for event in searoom.run(searoom.loads(text)).events]


@pytest.mark.parametrize("head", ["", "format = 1\n"])
@pytest.mark.parametrize(("typed", "meant"), [("fogg", "fog"), ("iland", "island"), ("strom", "storm")])
def test_a_misspelt_terrain_is_told_the_right_name(head, typed, meant):
    with pytest.raises(searoom.ScenarioError, match=f"(?s)m: unknown terrain type.*Did you mean '{meant}'"):
        searoom.loads(head + terrain(typed))


def test_terrain_of_your_own_must_say_what_it_does():
    with pytest.raises(searoom.ScenarioError, match="say what it does with blocks"):
        searoom.loads(terrain("kelp"))
    assert stops(terrain("kelp", "blocks = true")) and stops(terrain("Skull Island"))
    assert not stops(terrain("kelp", "blocks = false")) and not stops(terrain("fog bank"))


def test_terrain_of_your_own_in_an_older_file_does_what_it_did():
    assert stops("format = 1\n" + terrain("kelp"))
    assert stops("format = 1\n" + terrain("kelp", '[[types]]\nname = "Kelp"\nhides = false'))
    assert not stops("format = 1\n" + terrain("kelp", '[[types]]\nname = "Kelp"\nblocks = false'))


def test_inches_typed_as_millimetres():
    # Half of a small base is 35.5 mm.
    with pytest.raises(searoom.ScenarioError, match=r"(?s)27\.5 mm off the table.*bare number is in millimetres"):
        searoom.loads(INCHES_AS_MM)


@pytest.mark.parametrize("game", HEADS)
def test_a_base_may_overhang_by_its_tolerance_and_no_more(game):
    def with_overhang(millimetres):
        ring = searoom.loads(HEADS[game] + 'at = ["30 cm", "30 cm"]').start.pieces["a"].outline.ring
        return searoom.loads(HEADS[game] + f'at = ["30 cm", "{-min(p.imag for p in ring) - millimetres} mm"]')

    assert with_overhang(0.9).start.pieces["a"].in_play
    with pytest.raises(searoom.ScenarioError, match="off the table"):
        with_overhang(1.1)


@pytest.mark.parametrize(("text", "words"), [(INCHES_AS_MM, "off the table"), (terrain("fogg"), "unknown terrain")])
def test_the_viewer_opens_such_a_file_with_the_message_beside_the_piece(text, words):
    session = Session(Document("format = 1\n" + text))
    assert words in session.message
    assert any(isinstance(item, Label) and words in item.text for item in session.scene())
    assert len(session.document.scenario.orders) == text.count("[[orders]]")


def test_an_edit_may_mend_a_piece_or_leave_it_but_may_not_spoil_one():
    document = Document(INCHES_AS_MM)
    document.change(None, {"title": "Still off the table"})
    document.place(document.scenario.start.pieces["a"], Pose(600 + 200j))
    assert searoom.loads(document.version.text).title == "Still off the table"
    with pytest.raises(searoom.ScenarioError, match="off the table"):
        document.place(document.scenario.start.pieces["a"], Pose(24 + 8j))


@pytest.mark.parametrize("content", ["", "\ufeff\r\n", "# Our measurements\n", "format = 2\n[figures]\n"])
def test_an_empty_components_file(tmp_path, content):
    (tmp_path / "mine.toml").write_text(content)
    (tmp_path / "game.toml").write_text(f'components = "mine.toml"\n{HEADS["star"]}at = [600, 200]')
    with pytest.raises(searoom.ScenarioError, match=r"mine\.toml.*no figures and no types"):
        searoom.load(tmp_path / "game.toml")
    assert "no figures and no types" in Session(Document.open(tmp_path / "game.toml")).message
