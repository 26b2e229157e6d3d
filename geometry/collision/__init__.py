"""Overlaps and gaps between outlines, standing still or on the move."""
