"""How well ships come back from synthetic photographs: 12 megapixels, tilted up to 40 degrees, 2 pixels of noise."""

from searoom.scenarios.measuring.photo import PAPER
from tests.scenarios.camera import BASES, coverage, medians, study

TRIALS = 2000
SMALL_MAT, LARGE_MAT, CLOSE_UP = 914.4 + 914.4j, 1828.8 + 914.4j, 600 + 450j
CASES = {
    "3 ft mat": (SMALL_MAT, SMALL_MAT, {}),
    "3 ft mat, two opposite corners of each base": (SMALL_MAT, SMALL_MAT, {"clicks": 2}),
    "6 ft mat": (LARGE_MAT, LARGE_MAT, {}),
    "6 ft mat, two opposite corners of each base": (LARGE_MAT, LARGE_MAT, {"clicks": 2}),
    "A4, in a view 60 cm wide": (PAPER["A4"], CLOSE_UP, {}),
    "Letter, in a view 60 cm wide": (PAPER["Letter"], CLOSE_UP, {}),
    "A4, in a view 3 ft wide": (PAPER["A4"], SMALL_MAT, {}),
    "A large base, in a view 40 cm wide": (1j * BASES[2].conjugate(), 400 + 300j, {}),
    "3 ft mat, lens distortion 1%": (SMALL_MAT, SMALL_MAT, {"distortion": 0.01}),
    "3 ft mat, lens distortion 3%": (SMALL_MAT, SMALL_MAT, {"distortion": 0.03}),
    "A4, 60 cm, lens distortion 1%": (PAPER["A4"], CLOSE_UP, {"distortion": 0.01}),
    "3 ft mat, corners clicked 3 mm above the table": (SMALL_MAT, SMALL_MAT, {"height": 3}),
    "A4, 60 cm, corners clicked 3 mm above the table": (PAPER["A4"], CLOSE_UP, {"height": 3}),
}


def main():
    print(f"{'':<50}{'median error':<20}{'within 1 sd':<14}{'within 2 sd':<14}refused")
    for name, (known, area, options) in CASES.items():
        rows = study(known, area, TRIALS, **options)
        covered = "".join("{:4.0%} {:4.0%}     ".format(*coverage(rows, sigmas)) for sigmas in (1, 2))
        print(f"{name:<50}" + "{:.2f} mm {:.2f} deg    ".format(*medians(rows)) + f"{covered}{TRIALS - len(rows)}")
    print("Each pair is position, then heading. A true standard deviation covers 68% and 95%.")


if __name__ == "__main__":
    main()
