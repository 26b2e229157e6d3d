"""The most that a file may ask for. Each is well above any real game."""

PIECES = 2_000
ORDERS = 20_000
OUTLINE_POINTS = 500
DICE = 200
TEXT = 2_000
