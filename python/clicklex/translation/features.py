"""What the decoder scores a query by. Its score is the sum of these, each times its weight."""

import numpy as np

# Each feature, with its weight before tuning.
UNTUNED = {
    # Logarithms of the phrase table's four scores.
    "query_given_utterance": 0.2,
    "utterance_given_query": 0.2,
    "lexical_query_given_utterance": 0.2,
    "lexical_utterance_given_query": 0.2,
    # Phrases that do not translate as themselves, and the sum of one over their counts.
    "rewrites": 0.0,
    "rare_rewrites": -1.0,
    "phrases": 0.0,
    "words": 1.0,
    # Words passed on without the phrase table, and words in no phrase at all.
    "copied_words": 0.0,
    "dropped_words": 0.0,
    # The word model: log odds of the fates against dropping, and how far the kept words' chances
    # are above the threshold for this utterance.
    "fates": 1.0,
    "margin": 0.0,
    "language_model": 0.2,
    "reordering": 0.5,
    # How many words the query goes back over in the utterance.
    "distortion": -0.05,
}
NAMES = list(UNTUNED)
FEATURE_COUNT = len(NAMES)
# The first six belong to a row of the phrase table.
TABLE_FEATURES = 6
(
    PHRASES,
    WORDS,
    COPIED_WORDS,
    DROPPED_WORDS,
    FATES,
    MARGIN,
    LANGUAGE_MODEL,
    REORDERING,
    DISTORTION,
) = range(TABLE_FEATURES, FEATURE_COUNT)

UNTUNED_WEIGHTS = np.array(list(UNTUNED.values()))
