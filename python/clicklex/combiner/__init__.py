"""Learn list weights from labelled utterances, and measure any score by lookup."""

# With no labels to choose from, a weight is cut where a name becomes more likely than not.
DEFAULT_THRESHOLD = 0.5
