"""Placing pieces from tape measurements and photographs."""
