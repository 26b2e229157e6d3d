"""The scenario file, replaying it, and the bundled examples."""
