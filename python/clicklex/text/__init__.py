"""Text as the warehouse normalises it, for use where there is no warehouse."""
