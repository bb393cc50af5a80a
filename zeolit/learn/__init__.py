"""Balanced ensembles and their packed trees. Nothing here knows about zeolites."""
