"""The battle report, and the GIF of a whole game."""

import re
from html import unescape

import PIL.Image
import PIL.ImageSequence
import pytest

import searoom
from searoom.render.export import bitmaps
from searoom.render.export.slides import slideshow_of
from searoom.rulesets.core.standing import Standing
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.command import searoom as command
from tests.scenarios.duel import ship, text
from tests.viewer.driver import Driver


def report_of(file, tmp_path):
    done = command("report", file, "-o", tmp_path / "report.html")
    assert done.exit_code == 0, done.output
    return (tmp_path / "report.html").read_text("utf-8")


def test_a_whole_game_has_its_lists_rounds_kills_and_result(tmp_path):
    page, ruled = report_of(example("full-game"), tmp_path), searoom.run(searoom.load(example("full-game"))).to_dict()
    end, pieces = ruled["events"][-1], ruled["ships"] | ruled["squadrons"]
    assert re.findall(r"<h2>Round (\d)", page) == [str(n + 1) for n in range(end["round"])]
    assert page.count('aria-label="The table after') == end["round"]
    assert set(re.findall(r"<p>(\S+) \([^<]*\) is destroyed", page)) == {
        name for name in pieces if pieces[name]["destroyed"]
    }
    assert all(f"<td>{name}</td>" in page for name in pieces)
    assert f"{end['winner']} wins" in page
    assert f"The margin of victory is {max(end['score'].values()) - min(end['score'].values())}." in page


def test_a_winner_who_scored_less_has_no_margin():
    assert Standing(score={"a": 50, "b": 120}, winner="a").margin_of_victory == 0
    assert Standing(score={"a": 50, "b": 120}).margin_of_victory is None


@pytest.mark.parametrize("demo", ["three-inch-ram", "fire-as-she-bears"])
def test_a_sailing_game_has_a_picture_and_claims_no_score(demo, tmp_path):
    page = report_of(example(demo), tmp_path)
    assert "The table after" in page and "The score is left to the players." in page


def test_users_text_stays_text(tmp_path):
    name = "<script>alert(1)</script>"
    (tmp_path / "t.toml").write_text(
        text(ship(name, (600, 200), side=name), title=name, orders=[{"ship": name, "move": "0 0"}])
    )
    page = report_of(tmp_path / "t.toml", tmp_path)
    assert "<script" not in page and name in unescape(page)


def test_a_report_never_replaces_its_scenario(tmp_path):
    (file := tmp_path / "game.html").write_text(text(ship("a", (600, 200))))
    assert command("report", file, "-o", file).exit_code == 2
    assert command("report", file, "-o", tmp_path / "out.png").exit_code == 2
    assert file.read_text().startswith("game")


def test_the_viewer_saves_one(tmp_path):
    (tmp_path / "duel.toml").write_text(text(ship("a", (600, 200)), orders=[{"ship": "a", "move": "0 0"}]))
    viewer = Driver(Document.open(tmp_path / "duel.toml"))
    viewer.click("Report")
    viewer.click("Save")
    viewer.settle()
    assert "Round 1" in (tmp_path / "duel-report.html").read_text("utf-8")


def test_a_whole_games_gif_lasts_about_a_minute_from_one_view(tmp_path):
    replay = searoom.run(searoom.load(example("full-game")))
    searoom.draw(replay, tmp_path / "game.gif", size=(320, 240))
    with PIL.Image.open(tmp_path / "game.gif") as gif:
        assert 50_000 < sum(frame.info["duration"] for frame in PIL.ImageSequence.Iterator(gif)) < 70_000
    show = slideshow_of(replay, None, (), False)
    assert len({frame.region for frame in bitmaps._highlights(show, list(show.slides))}) == 1
