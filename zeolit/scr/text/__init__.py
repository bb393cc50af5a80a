"""From a `Document` to SCR records, each value with its evidence."""
