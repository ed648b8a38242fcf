"""Learn list weights from labelled utterances, and measure any score by lookup."""

# The threshold when there are no labels: keep a phrase that is more likely a name than not.
DEFAULT_THRESHOLD = 0.5
