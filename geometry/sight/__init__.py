"""Firing arcs, ranges and lines of sight."""
