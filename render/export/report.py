"""The battle report: one HTML file with the lists, each round's picture, the kills and the result."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from searoom.render.backends.svg import picture
from searoom.render.export.html import HtmlFile, add, add_table
from searoom.render.scene import theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Scene, Shape, Style
from searoom.render.scene.layout import lay_out
from searoom.render.scene.pieces import ghost, table_scene, whole
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.standing import ListEntry, Standing
from searoom.rulesets.core.table import Table
from searoom.scenarios.analysis.rounds import Round, rounds
from searoom.scenarios.scenario import Scenario

#: Pixels along the longer side of each picture.
PICTURE = 1088


def report(scenario: Scenario, progress: Callable[[float], None]) -> str:
    """Write a scenario's battle report. It shows no dial that has not been revealed, and no seed."""
    game, played = scenario.game, rounds(scenario)
    standing = game.standing(scenario.table)
    file = HtmlFile(scenario.title or f"A game of {game.info.title}")
    add(file.header, "p", ", ".join(filter(None, (game.info.title, scenario.table.edition))), "muted")
    add(file.header, "p", _result(standing, played), "result")
    _add_lists(SubElement(file.body, "section", {"class": "lists"}), scenario.table, standing)
    for done, each in enumerate(played, 1):
        _add_round(file, each)
        progress(done / len(played))
    return file.finish()


def _score(standing: Standing) -> str:
    return listed([f"{side} {points}" for side, points in standing.score.items()])


def _result(standing: Standing, played: list[Round]) -> str:
    if standing.margin_of_victory is not None:
        return (
            f"{standing.winner} wins, with {_score(standing)}. The margin of victory is {standing.margin_of_victory}."
        )
    if standing.winner:
        return f"{standing.winner} wins."
    if standing.score:
        return f"The game is not over. The score is {_score(standing)}."
    return f"{counted(sum(len(each.kills) for each in played), 'piece')} destroyed. The score is left to the players."


def _add_lists(section: Element, table: Table, standing: Standing) -> None:
    fleets = [piece for piece in table.pieces.values() if piece.group != "obstacles"]
    for side in dict.fromkeys(piece.side for piece in fleets):
        own = [(piece, standing.entries.get(piece.id, ListEntry())) for piece in fleets if piece.side == side]
        total, box = sum(entry.points or 0 for _, entry in own), SubElement(section, "div")
        heading = add(box, "h2", f"{side or 'No side'}, {total} points" if total else side or "No side")
        heading.set("style", f"color:{theme.css(theme.side_colour(table, side))}")
        rows = []
        for piece, entry in own:
            kind = ", ".join([piece.type, *entry.details])
            rows.append((piece.id, kind, str(entry.points or ""), "destroyed" if piece.destroyed else ""))
        add_table(box, ("Piece", "Type", "Points" if total else "", ""), rows)


def _add_round(file: HtmlFile, played: Round) -> None:
    article = SubElement(file.body, "article", {"class": "round"})
    words = SubElement(article, "div")
    add(words, "h2", played.name)
    for kill in played.kills:
        add(words, "p", f"{kill.piece.id} ({kill.piece.type}) is destroyed. {kill.cause}")
    if not played.kills:
        add(words, "p", "Nothing is destroyed.", "muted")
    if played.standing.score:
        add(words, "p", f"Score: {_score(played.standing)}.", "muted")
    region = whole(played.after)
    size = region.size * PICTURE / max(region.size.real, region.size.imag)
    drawn = picture(lay_out(table_scene(played.after, under=_tracks(played)), Camera.fit(region, size)), file.library)
    drawn.set("aria-label", f"The table after {played.name}")
    article.append(drawn)


def _tracks(played: Round) -> Scene:
    """Draw where each ship began the round, and its way from there."""
    scene: Scene = []
    for name, poses in played.tracks.items():
        ship = played.after.pieces[name]
        colour = theme.side_colour(played.after, ship.side)
        if len(poses) > 1:
            scene += ghost(played.after, ship, poses[0], theme.mix(colour, theme.PANEL, 0.45), dashed=True)
            scene.append(Shape.line(np.array([pose.at for pose in poses]), Style(stroke=colour, width=2.5)))
    return scene
