"""Crystals: reading files, symmetry, and separating a framework from its guests."""
