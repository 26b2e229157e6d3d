"""Arcs, ranges and lines of sight, and the shots that they allow."""
