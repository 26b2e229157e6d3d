"""The form in which a player copies a profile, or gives a listed one the size of its hull."""

from searoom.rulesets.core.entry_forms import Box, CardForm

CARD_FORM = CardForm(
    rows={
        "Profile": (
            Box("Mass", ("mass",)),
            Box("Least speed", ("min_speed",), "inches"),
            Box("Most speed", ("max_speed",), "inches"),
            Box("Turn limit", ("turn_limit",)),
        ),
        "Strength": (
            Box("Armour", ("armour",)),
            Box("Hull", ("hull",)),
            Box("Crew", ("crew",)),
            Box("Actions", ("actions",)),
        ),
        "Rules": (
            Box("Layer", ("layer",), "Surface, Airborne or Underwater"),
            Box("Properties", (), "like Heavy Prow (2), Stoic"),
        ),
        "Model": (Box("Length", ("length",), "mm", unit="mm"), Box("Beam", ("beam",), "mm", unit="mm")),
    },
    advice="For a listed ship, fill in only what you know better, such as the size of its model.",
    shape_keys=("size", "outline", "length", "beam"),
)
