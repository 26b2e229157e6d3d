import os
import tomllib

import pytest

import searoom
from searoom.geometry.pose import Pose
from searoom.rulesets.star_wars.game import StarWars
from searoom.scenarios.document import Document
from searoom.scenarios.file.editing import Entry

TEXT = """\
# Tuesday's game
Game = "star-wars-armada"   # not the other one
title = '''A title
[[ships]]
that looks like a header'''

[tolerance]
position = 2  # a coarse tape

# Sam's ship
[[Ships]]
ID = "corvette"  # the red one
type = "CR90 Corvette A"
At = ["30 cm", "8in"]  # from the corner
speed = 2

[[orders]]
ship = "corvette"
move = "0 0"

# It came on late
[[Ships]]
id = "victory"
type = "Victory II"
at = [900, 700]
speed = 1

[Ships.shields]
front = 1

[[obstacles]]
id = "rock"
type = "asteroid"
outline = [
  [1200, 400], [1260, 400],
  [1230, 460],
]
"""
MOVE = {"ship": "victory", "move": "0"}


def piece(document, name):
    return document.scenario.start.pieces[name]


def test_moving_a_piece_keeps_comments_spelling_and_units():
    document = Document(TEXT)
    document.place(piece(document, "corvette"), Pose(325 + 254j, 90))
    wanted = TEXT.replace('["30 cm", "8in"]', '["32.5 cm", "10in"]').replace("speed = 2\n", "speed = 2\nheading = 90\n")
    assert document.version.text == wanted


def test_new_entries_go_after_their_kind_and_the_rest_stays():
    document = Document(TEXT)
    document.commit(MOVE)
    document.add("ships", {"id": "b", "type": "CR90 B", "at": [100, 100], "speed": 1})
    order = '[[orders]]\nship = "victory"\nmove = "0"\n\n'
    ship = '[[Ships]]\nid = "b"\ntype = "CR90 B"\nat = [100, 100]\nspeed = 1\n\n'
    assert document.version.text == TEXT.replace("# It came", order + "# It came").replace("[[obs", ship + "[[obs")


def test_a_piece_goes_with_its_comment_and_its_orders():
    document = Document(TEXT)
    document.remove(Entry("ships", 0))
    assert document.version.text == TEXT[: TEXT.index("# Sam's")] + TEXT[TEXT.index("# It came") :]


def test_keys_are_set_where_the_file_has_them():
    document = Document(TEXT)
    document.change(None, {"tolerance": {"position": 2, "heading": 1}, "seed": 7})
    document.change(Entry("ships", 1), {"shields": {"front": 2}})
    data = tomllib.loads(document.version.text)
    assert (data["seed"], data["tolerance"]) == (7, {"position": 2, "heading": 1})
    assert data["Ships"][1]["shields"] == {"front": 2}
    assert "position = 2  # a coarse tape" in document.version.text


def test_lists_written_inline_can_be_edited():
    text = 'game = "star-wars-armada"\nships = [{id = "a", type = "CR90 A", at = [99, 99], speed = 1}]\norders = []'
    document = Document(text)
    document.add("ships", {"id": "b", "type": "CR90 B", "at": [400, 100], "speed": 1})
    document.place(piece(document, "a"), Pose(200 + 200j))
    document.commit({"ship": "a", "move": "0"})
    document.remove(Entry("ships", 1))
    data = tomllib.loads(document.version.text)
    assert data["ships"] == [{"id": "a", "type": "CR90 A", "at": [200, 200], "speed": 1}]
    assert data["orders"] == [{"ship": "a", "move": "0"}]


def test_an_outline_in_table_coordinates_moves_as_one():
    document = Document(TEXT)
    rock = piece(document, "rock")
    document.place(rock, rock.pose.shifted(-100))
    moved = piece(document, "rock")
    assert sorted(moved.pose.place(moved.outline.corners).real) == pytest.approx([1100, 1130, 1160])


def test_a_taped_piece_is_placed_by_at_once_it_is_moved():
    tape = 'heading = 30\ntape = [{to = "left edge", distance = 800}, {to = "bottom edge", distance = 600}]'
    document = Document(TEXT.replace("at = [900, 700]", tape))
    document.place(piece(document, "victory"), Pose(800 + 500j, 30))
    assert "tape =" not in document.version.text
    assert piece(document, "victory").pose == Pose(800 + 500j, 30)


def test_orders_follow_a_new_id():
    document = Document(TEXT)
    document.change(Entry("ships", 0), {"id": "Tantive"})
    assert document.scenario.steps[0].events[0].ship == "Tantive"


def test_undo_and_redo_walk_through_every_edit():
    document, texts = Document(TEXT), [TEXT]
    for edit in (lambda: document.commit(MOVE), lambda: document.remove(Entry("obstacles", 0))):
        edit()
        texts.append(document.version.text)
    for text in texts[1::-1]:
        document.undo()
        assert document.version.text == text
    assert not document.dirty
    document.redo()
    assert (document.version.text, document.dirty, len(document.scenario.steps)) == (texts[1], True, 2)


@pytest.mark.parametrize("order", [{"ship": "victory", "move": "R2"}, {"ship": "victory", "muve": "0"}])
def test_a_refused_edit_changes_nothing(order):
    document = Document(TEXT)
    with pytest.raises(searoom.SearoomError):
        document.commit(order)
    assert (document.version.text, document.can_undo) == (TEXT, False)


def test_an_edit_that_makes_an_order_illegal_keeps_the_order():
    document = Document(TEXT)
    document.change(Entry("ships", 0), {"speed": 3})
    assert document.version.problem.startswith("Order 1")
    assert (len(document.scenario.steps), len(document.entries("orders"))) == (0, 1)
    with pytest.raises(searoom.SearoomError, match="that order first"):
        document.commit(MOVE)


def test_committing_rules_on_the_new_order_alone(monkeypatch):
    document, ruled, apply = Document(TEXT), [], StarWars.apply
    monkeypatch.setattr(StarWars, "apply", lambda *given: ruled.append(given[2].ship) or apply(*given))
    document.commit(MOVE)
    assert ruled == ["victory"]
    assert searoom.run(document.scenario).to_dict() == searoom.run(searoom.loads(document.version.text)).to_dict()


def test_line_ends_and_byte_order_mark_survive(tmp_path):
    path = tmp_path / "game.toml"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    document = Document.open(path)
    document.change(Entry("ships", 1), {"at": [901, 700]})
    document.save(path)
    assert path.read_bytes() == TEXT.replace("900", "901").replace("\n", "\r\n").encode("utf-8-sig")
    assert not (document.dirty or document.changed_on_disk())


def test_an_outside_change_is_seen_even_with_the_same_size_and_time(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(TEXT)
    document, before = Document.open(path), path.stat()
    path.write_text(TEXT.replace("900", "901"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert document.changed_on_disk()


def test_saving_in_another_folder_still_finds_the_files_named(tmp_path):
    (tmp_path / "mine.toml").write_text('[[types]]\nname = "Scout"\nlike = "CR90 A"\nhull = 9\n')
    (tmp_path / "game.toml").write_text('components = "mine.toml"\n' + TEXT.replace("CR90 Corvette A", "Scout"))
    (tmp_path / "club").mkdir()
    document = Document.open(tmp_path / "game.toml")
    document.commit(MOVE)
    for _ in range(2):
        document.save(tmp_path / "club" / "copy.toml")
        assert searoom.load(tmp_path / "club" / "copy.toml").start.pieces["corvette"].card.hull == 9
        document.undo()


def test_a_comment_that_stands_apart_outlives_the_entry_above_it():
    document = Document(TEXT + "# its own\n\n# Sam won\n")
    document.remove(Entry("obstacles", 0))
    assert document.version.text == TEXT[: TEXT.index("[[obstacles]]")] + "# Sam won\n"


def test_a_table_that_has_strayed_from_its_ship_is_named_and_not_miscounted():
    document = Document(TEXT.replace("# It came", "[Ships.shields]\nrear = 0\n\n# It came"))
    with pytest.raises(searoom.SearoomError, match=r"\[Ships.shields\] stands apart"):
        document.change(Entry("ships", 1), {"speed": 2})
