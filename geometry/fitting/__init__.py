"""Finding poses from measurements and photographs."""
