"""Reading the fleet lists that players share, and deploying them."""
