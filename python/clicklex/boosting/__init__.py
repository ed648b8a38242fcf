"""AdaBoost.MH with confidence-rated stumps.

Train with ``estimator.BoostedStumps``; store and score with ``stumps.Stumps``. Nothing is imported
here, so that scoring never waits for scikit-learn or Numba to load.
"""
