"""The most that a file may ask for. Each is well above any real game."""

#: Of a scenario or any file that it names.
BYTES = 2_000_000
#: Keys and list items in one file, and again once its types are written out under its pieces.
VALUES = 100_000
NESTING = 12
#: In each list: ships, squadrons and obstacles.
PIECES = 2_000
TYPES = 300
ORDERS = 20_000
OUTLINE_POINTS = 500
#: Over all the pieces on a table.
ALL_OUTLINE_POINTS = 20_000
SHAPES = 500
DICE = 200
TEXT = 2_000
#: By tape measure: to one piece, and in a file.
MEASUREMENTS = 12
ALL_MEASUREMENTS = 150
SAMPLES = 200_000
PHOTO_BYTES = 100_000_000
#: A JPEG is reduced as it is read, so it may be larger than a picture that must be read whole.
PHOTO_PIXELS, JPEG_PIXELS = 70_000_000, 250_000_000
PHOTO_MARKS = 100
