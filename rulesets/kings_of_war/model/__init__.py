"""The game's pieces, cards and table."""
