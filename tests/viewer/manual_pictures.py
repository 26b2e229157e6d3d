"""Makes the manual's pictures of the viewer. Run as `python -m tests.viewer.manual_pictures`."""

import os
import tempfile

from searoom.render.scene.items import Region
from searoom.render.scene.volleys import PITCH
from searoom.rulesets.core.units import INCH
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.dispute_pictures import keep
from tests.viewer.driver import Driver


def main():
    dispute = example("ram-dispute")
    viewer = Driver(Document.copy_of(dispute))
    viewer.click("overlaps victory")
    viewer.hover((0, 0))
    viewer.settle()
    keep(viewer, "viewer-replay.png")

    text = dispute.read_text()
    viewer = Driver(Document(text[: text.index("[[orders]]")], dispute.name))
    viewer.key("f")
    viewer.settle()
    viewer.key("tab")
    viewer.click("dial")
    viewer.drag(viewer.mode.selected.pose.at, 340 + 400j, 338 + 441j)
    viewer.settle()
    keep(viewer, "viewer-plan.png")

    viewer = Driver(Document.copy_of(example("three-inch-ram")))
    viewer.key("3")
    viewer.click(viewer.mode.table.pieces["chevalier"].pose.at)
    viewer.key("a")
    viewer.settle()
    keep(viewer, "viewer-setup.png")

    viewer = Driver(Document(text[: text.index("[[orders]]")], dispute.name))
    viewer.click(viewer.mode.table.pieces["victory"].pose.at)
    viewer.settle()
    for label in ("victory front at corvette", "Roll the dice", "Done"):
        viewer.click(label)
    viewer.settle()
    keep(viewer, "viewer-attack.png")

    viewer = Driver(Document("[[orders]]".join(example("full-game").read_text().split("[[orders]]")[:107])))
    viewer.key("2")
    viewer.key("escape")
    viewer.context.viewpoint.frame(Region(480 + 160j, 1320 + 700j))
    viewer.hover((0, 0))
    viewer.settle()
    keep(viewer, "viewer-table.png")

    text = example("fire-as-she-bears").read_text()
    viewer = Driver(Document(text[: text.index("[[orders]]")], "fire-as-she-bears.toml"))
    viewer.key("2")
    viewer.key("f")
    viewer.settle()
    viewer.key("tab")
    viewer.settle()
    aside = 0.6 * INCH + viewer.context.viewpoint.millimetres(PITCH)
    viewer.click((20 + 10j) * INCH + aside)
    viewer.hover((20 + 17.5j) * INCH - aside)
    viewer.settle()
    keep(viewer, "viewer-volleys.png")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as os.environ["SEAROOM_DATA"]:
        main()
