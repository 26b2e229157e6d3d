"""What previews, measurements, odds, plans and dragging need to know of this game."""
