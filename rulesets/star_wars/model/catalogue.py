"""The types of piece that a player can add to a table."""

from collections import Counter

from searoom.rulesets.game import Listing
from searoom.rulesets.star_wars.model.cards import YAW_MARKS, data


def catalogue() -> list[Listing]:
    listings = []
    namesakes = Counter(card["name"] for card in data("ships"))
    for card in data("ships"):
        chassis = data("chassis")[card["chassis"]]
        entry = {"type": card["name"], **({"faction": card["faction"]} if namesakes[card["name"]] > 1 else {})}
        printed = {
            "faction": card["faction"],
            "size": "flotilla" if chassis["flotilla"] else chassis["size"],
            "points": card["points"],
            "hull": card["hull"],
            "chart": " / ".join(" ".join(YAW_MARKS[most] for most in column) for column in card["speed_chart"]),
        }
        listings.append(Listing("ships", card["name"], {**entry, "speed": min(2, len(card["speed_chart"]))}, printed))
    for card in data("squadrons") + data("aces"):
        printed = {key: card[key] for key in ("faction", "points", "hull", "speed")}
        listings.append(Listing("squadrons", card["name"], {"type": card["name"]}, printed))
    for shape in data("obstacles"):
        kind = shape.split("-")[0].replace("dust", "dust field")
        listings.append(Listing("obstacles", shape, {"type": kind, "shape": shape}, {"type": kind}))
    return listings
