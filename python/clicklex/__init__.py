"""Weighted entity lists from search click logs."""
