"""Labelled utterances, and fair ways to measure a model on them."""
