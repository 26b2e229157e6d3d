"""Playing the game: rounds, commands, attacks and squadrons. The geometry is elsewhere."""
