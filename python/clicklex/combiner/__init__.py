"""Learn list weights from labelled utterances, and measure any score by lookup."""
