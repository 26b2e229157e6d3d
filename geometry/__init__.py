"""Plane geometry in millimetres, for arrays of poses. It knows nothing of games, files or pixels.

A point is a complex number, x + iy, so placing a point is one multiplication and one addition.
"""
