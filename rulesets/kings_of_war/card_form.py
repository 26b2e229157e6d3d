"""The form in which a player copies a ship's card."""

from searoom.rulesets.core.entry_forms import Box, CardForm
from searoom.rulesets.kings_of_war.model import cards

_POSITIONS = ("front", "broadside", "rear")

CARD_FORM = CardForm(
    rows={
        "Ship": (
            Box("Class", ("class",), "tiny to XL", required=True),
            Box("Movement", ("movement",), "inches", required=True),
            Box("Turn", ("turn",), "yellow or red", required=True),
            Box("Structure", ("structure",), "points", required=True),
        ),
        **{
            position.title(): tuple(Box(f"{position} {weapon}".title(), (position, weapon)) for weapon in cards.WEAPONS)
            for position in _POSITIONS
        },
        "Base": (
            Box("Base width", ("size", 0), "mm", unit="mm"),
            Box("Base length", ("size", 1), "mm", unit="mm"),
            Box("Elf", ("elf",), "yes or no"),
        ),
    },
    advice="Leave a gun blank if the card has none. Without the base's size, Searoom assumes one from the class.",
    blank={position: {} for position in _POSITIONS},
    partly_known=cards.known_keys(),
    example={
        "name": "Made-up ship",
        "class": "medium",
        "movement": 5,
        "turn": "red",
        "structure": 40,
        "front": {"light": 1},
        "broadside": {"heavy": 2, "light": 1},
        "rear": {},
    },
)
