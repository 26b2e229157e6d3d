"""Reading fleet lists, and setting their fleets on a table."""
