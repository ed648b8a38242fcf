"""The weighted lists as models see them: found in text, and turned into features."""
