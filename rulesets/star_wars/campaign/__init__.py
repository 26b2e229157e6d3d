"""The commanders of the Rebellion in the Rim campaign."""
