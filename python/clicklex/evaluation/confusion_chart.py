"""Draw confusion matrices, side by side."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from clicklex.evaluation.answers import Confusion
from clicklex.evaluation.figures import saved_figure

MOST_LABELS = 30
LONGEST_LABEL = 28
CELL_INCHES, MARGIN_INCHES = 0.36, 3.0
OTHERS, NO_LABEL = "(others)", "(none)"


def save_confusions(confusions: Mapping[str, Confusion], path: Path) -> None:
    """Draw each under its title."""
    matrices = [matrix_of(confusion) for confusion in confusions.values()]
    sides = [MARGIN_INCHES + CELL_INCHES * len(labels) for labels, _ in matrices]
    with saved_figure(path, sum(sides), max(sides)) as figure:
        panels = figure.subplots(1, len(sides), width_ratios=sides, squeeze=False)[0]
        for panel, title, (labels, counts) in zip(panels, confusions, matrices, strict=True):
            _draw(panel, labels, counts)
            panel.set(title=title, xlabel="predicted", ylabel="true")


def matrix_of(confusion: Confusion) -> tuple[list[str], list[list[int]]]:
    """The labels, and a row for each true one. Those with the fewest errors may be merged."""
    errors = Counter[str]()
    for (true, predicted), count in sorted(confusion.items(), key=str):
        errors.update(dict.fromkeys(filter(None, (true, predicted)), count * (true != predicted)))
    labels = sorted(label for label, _ in errors.most_common(MOST_LABELS))
    places: dict[str | None, int] = {label: place for place, label in enumerate(labels)}
    labels += [OTHERS] * (len(errors) > MOST_LABELS)
    if any(None in cell for cell in confusion):
        places[None] = len(labels)
        labels.append(NO_LABEL)
    counts = [[0] * len(labels) for _ in labels]
    for (true, predicted), count in confusion.items():
        counts[places.get(true, MOST_LABELS)][places.get(predicted, MOST_LABELS)] += count
    return labels, counts


def _draw(panel: Axes, labels: list[str], counts: list[list[int]]) -> None:
    shares = counts / np.maximum(np.sum(counts, axis=1, keepdims=True), 1)
    # Right answers are blue and wrong ones red. The root lets a rare error show.
    shades = np.sqrt(shares) * (2 * np.eye(len(labels)) - 1)
    panel.imshow(shades, cmap="RdBu", vmin=-1.2, vmax=1.2)
    names = [name if len(name) <= LONGEST_LABEL else f"{name[:LONGEST_LABEL]}…" for name in labels]
    panel.set_xticks(range(len(names)), names, rotation=60, ha="right", rotation_mode="anchor")
    panel.set_yticks(range(len(names)), names)
    panel.grid(False)
    for row, column in np.argwhere(counts):
        color = "white" if shares[row, column] > 0.5 else "black"
        panel.text(column, row, str(counts[row][column]), color=color, ha="center", va="center")
