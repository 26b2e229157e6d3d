"""The turn, and ruling on each kind of order."""
