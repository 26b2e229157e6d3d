"""The paths along which pieces move."""
