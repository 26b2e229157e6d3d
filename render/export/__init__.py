"""Saving results as pictures, animations and pages."""
