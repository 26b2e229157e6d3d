"""Reading, editing and saving scenario files."""
