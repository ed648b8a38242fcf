"""Slot taggers that use the weighted lists: the paper's CRF, and a semi-Markov CRF."""
