"""Which moves are legal, and how each one ends."""
