"""Dystopian Wars, 4th edition: as the development diary previewed it, and as Rule Book 4.00 has it."""
