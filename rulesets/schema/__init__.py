"""The shape of a scenario's data, as far as every game shares it."""
