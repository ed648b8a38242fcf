"""The domain classifier. Prediction needs only `classifier`, which loads no learning library."""

KINDS = ("linear", "stumps")
