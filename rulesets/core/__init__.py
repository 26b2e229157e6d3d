"""What every game shares: tables, pieces, events, figures and the interface that a game fills in."""
