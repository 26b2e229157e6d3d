"""Previews, measurements, odds, plans and threat maps, each written once for every game."""
