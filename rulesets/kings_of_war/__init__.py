"""Kings of War: Armada."""
