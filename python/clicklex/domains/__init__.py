"""The domain classifier. Prediction needs only `classifier`, which loads no learning library."""

ALGORITHMS = ("linear", "stumps")
