"""From a `Document` to recipes, each value with its evidence."""
