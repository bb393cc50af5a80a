"""Descriptors of periodic structures, and distances between them."""
