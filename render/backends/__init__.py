"""Drawing a laid-out scene with pygame or as SVG."""
