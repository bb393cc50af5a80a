"""Screening large sets of structures into a folder, and choosing from the results."""
