"""Star Wars: Armada. Sources and conventions of the files in data/ are in docs/reference/star-wars-dimensions.md."""
