"""What Dystopian Wars and Kings of War: Armada share: in both, the whole path matters."""
