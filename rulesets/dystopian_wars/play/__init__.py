"""The order of play: a unit's Activation, rounds, and what the players record by hand."""
