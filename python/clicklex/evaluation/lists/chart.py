"""Draw an evaluation: for each list, all scores together, and then each against its threshold."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from clicklex.evaluation.figures import saved_figure
from clicklex.evaluation.lists.results import IN_USE, SCORE_NAMES, Evaluation, curve_of

MOST_LISTS = 12
PANEL_ROWS, PANEL_COLUMNS = 2, 5
# The whole list is one point, not a curve.
WHOLE_LIST, *CHARTED_SCORES = SCORE_NAMES
MEASURES = {"precision": ("#0072b2", "--"), "recall": ("#d55e00", ":"), "f1": ("black", "-")}


def save_chart(evaluation: Evaluation, titles: dict[str, str], path: Path) -> None:
    """Draw the lists in `titles`, each under its title."""
    with saved_figure(path, 16, 5 * len(titles)) as figure:
        rows = figure.subfigures(len(titles), 1, squeeze=False)[:, 0]
        for row, (name, title) in zip(rows, titles.items(), strict=True):
            row.suptitle(title, fontsize=12, x=0.005, horizontalalignment="left")
            _draw_list(row, evaluation, name)


def _draw_list(row: SubFigure, evaluation: Evaluation, name: str) -> None:
    results = evaluation.results[evaluation.results["list_name"] == name].set_index("score_name")
    grid = row.add_gridspec(PANEL_ROWS, PANEL_COLUMNS + 1, width_ratios=[2.4, *[1] * PANEL_COLUMNS])
    overview = row.add_subplot(grid[:, 0])
    for position, score in enumerate(CHARTED_SCORES):
        curve = curve_of(evaluation.curves, name, score)
        panel = row.add_subplot(grid[position // PANEL_COLUMNS, 1 + position % PANEL_COLUMNS])
        _draw_score(panel, curve, results["threshold"].get(score))
        panel.set(xlabel=f"least {score}", ylim=(0, 1.02))
        if not curve.empty:
            # The weight in use follows another curve, which must show through it.
            style = "k:" if score == IN_USE else f"C{position}-"
            overview.plot(curve["recall"], curve["precision"], style, label=score)
            if position == 0:
                row.legend(*panel.get_legend_handles_labels(), loc="outside upper right", ncols=4)
    whole = results.loc[WHOLE_LIST]
    overview.plot(whole["recall"], whole["precision"], "ko", label=WHOLE_LIST)
    overview.axvline(whole["coverage"], color="0.5", linestyle="--", label="coverage")
    overview.set(xlabel="recall", ylabel="precision", xlim=(0, 1.02), ylim=(0, 1.02))
    lines, labels = overview.get_legend_handles_labels()
    row.legend(lines, labels, loc="outside lower left", ncols=len(lines))


def _draw_score(panel: Axes, curve: pd.DataFrame, threshold: float | None) -> None:
    if curve.empty:
        panel.text(0.5, 0.5, "no scores", color="0.4", horizontalalignment="center")
        return
    for measure, (color, linestyle) in MEASURES.items():
        # Thresholds fall, and a row's figures hold down to the next one.
        panel.step(
            curve["threshold"], curve[measure], linestyle, where="post", color=color, label=measure
        )
    if threshold is not None:
        panel.axvline(threshold, color="0.5", linewidth=1, label="chosen")
