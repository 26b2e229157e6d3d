"""What is to be seen, described once for every back end."""
