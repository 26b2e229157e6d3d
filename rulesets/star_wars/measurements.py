"""The measurements of a player's own components that take most doubt out of a ruling."""

from searoom.rulesets.core.entry_forms import MeasuringStep

MEASUREMENTS = (
    MeasuringStep(
        "joint_spacing",
        "Lay the maneuver tool straight. Measure from the centre of one joint to the centre of the third after it.",
        {"Three joints apart": 1 / 3},
    ),
    MeasuringStep(
        "pivot_behind_bow",
        "Key a ship into the tool. Measure along its side, from its front edge to the centre of the joint beside it.",
        {"Bow to joint": 1},
    ),
    MeasuringStep(
        "dial_stands_out",
        "Measure across one base over both side dials, and then across the base alone.",
        {"Over the dials": 1 / 2, "Base alone": -1 / 2},
    ),
    MeasuringStep("dial_radius", "Measure across one shield dial, with the plastic around it.", {"Dial": 1 / 2}),
)
