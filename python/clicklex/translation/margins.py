"""How far each word is from the threshold for keeping it that maximises the expected token F1."""

import numpy as np

from clicklex.compiled import compiled
from clicklex.translation.sentences import Floats, Integers
from clicklex.translation.word_model import COPIED, DROPPED, REWRITTEN


@compiled
def fate_margins(words: Integers, predictions: Floats) -> Floats:
    """For each word and each fate, its chance less the threshold. Dropping gets 0."""
    copied = _pooled(words, np.exp(predictions[:, COPIED]))
    threshold = _threshold(copied)
    margins = np.empty((len(words), 3))
    for place in range(len(words)):
        margins[place, DROPPED] = 0.0
        margins[place, COPIED] = copied[place] - threshold
        margins[place, REWRITTEN] = np.exp(predictions[place, REWRITTEN]) - threshold
    return margins


@compiled
def _pooled(words: Integers, chances: Floats) -> Floats:
    """Give a repeated word's chances to its likeliest place, up to 1, and the rest to others."""
    totals, likeliest = {}, {}
    for place, word in enumerate(words):
        if word not in totals:
            totals[word], likeliest[word] = 0.0, place
        totals[word] += chances[place]
        if chances[place] > chances[likeliest[word]]:
            likeliest[word] = place
    for place, word in enumerate(words):
        if place == likeliest[word]:
            chances[place] = min(totals[word], 1.0)
        else:
            chances[place] = min(chances[place], max(totals[word] - 1, 0.0))
    return chances


@compiled
def _threshold(chances: Floats) -> float:
    """Keeping a word raises the expected F1 just when its chance is above half of that F1."""
    expected_length, threshold = chances.sum(), 0.0
    while True:
        correct = length = 0.0
        for chance in chances:
            correct, length = correct + chance * (chance > threshold), length + (chance > threshold)
        if not length or correct / (length + expected_length) <= threshold:
            return threshold
        threshold = correct / (length + expected_length)
