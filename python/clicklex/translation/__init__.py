"""Translate an utterance into a search query, with a phrase-based statistical system."""
