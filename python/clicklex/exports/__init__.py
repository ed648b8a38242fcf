"""Write a weighted list, or mined rewrites, in the format of another system."""
