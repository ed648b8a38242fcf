"""The model folder: what training writes and prediction opens, with no warehouse and no pickle."""
