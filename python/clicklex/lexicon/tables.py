"""Read the lexicon from a warehouse."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from clicklex.lexicon.lexicon import (
    COMBINER_SCALE,
    FIRST_WEIGHT_SCALE,
    LEFT_OUT_GROUPS,
    WEIGHT_SCALE,
    WEIGHTINGS,
    Lexicon,
    Scales,
    Scores,
    left_out_group,
)
from clicklex.lexicon.name_tables import load_names
from clicklex.warehouse.database import Database, connected

# The warehouse format that changed how `weight` is worked out.
FIRST_WITH_SECOND_WEIGHT = 3

# Where entries of a list share a form, the one that is spelled that way gives its scores.
ENTRIES = """
    select {columns}
    from {weights} as weights
    left join phrase_forms using (list_name, normalized)
    left join phrase_scores using (list_name, normalized)
    left join list_groups using (list_name)
    where normalized <> ''
    qualify 1 = row_number() over (
        partition by coalesce(group_name, list_name), coalesce(phrase_forms.form, normalized)
        order by
            phrase_forms.form = normalized desc, weights.weight desc,
            phrase_scores.phrase, list_name
    )
    order by coalesce(group_name, list_name), coalesce(phrase_forms.form, normalized)
"""
SCALES = """
    select
        coalesce(group_name, list_name) as name,
        bool_or(list_name in (select list_name from combiner_slots)) as is_combined
    from lists left join list_groups using (list_name)
    group by all order by all
"""
GROUPS = """
    select group_name, list(list_name order by list_name) from list_groups group by all
"""
WEIGHT = "weights.weight"
COLUMNS = (
    "coalesce(group_name, list_name) as list_name",
    "coalesce(phrase_forms.form, normalized) as form",
    WEIGHT,
    *(f"phrase_scores.{name}" for name in WEIGHTINGS[1:]),
)


@connected
def load_lexicon(
    warehouse: Database, held_out: Collection[int] = (), for_training: bool = True
) -> Lexicon:
    """The lists with their current weights.

    The combiner learns weights from labelled utterances. To test on some of those, name their ids
    in `held_out`, and it is fitted again without them. With `for_training`, it is also fitted
    without each group of the others, for `Lexicon.match_for_training`.
    """
    entries = _entries(warehouse, held_out, *COLUMNS)
    scales, left_out_weights = load_scales(warehouse), None
    if for_training and COMBINER_SCALE in scales.values():
        groups = [set(held_out) for _ in range(LEFT_OUT_GROUPS)]
        for row in warehouse.records("select utterance_id, normalized from utterances"):
            groups[left_out_group(row["normalized"])].add(row["utterance_id"])
        left_out_weights = np.column_stack(
            [_scores(_entries(warehouse, group, WEIGHT)["weight"]) for group in groups]
        )
    lexicon = Lexicon.from_entries(
        entries["list_name"].tolist(),
        entries["form"].tolist(),
        np.column_stack([_scores(entries[name]) for name in WEIGHTINGS]),
        left_out_weights,
    )
    groups_of_lists = dict(warehouse.connection.execute(GROUPS).fetchall())
    # A fold's models are tested and never saved, so they name no entries.
    names = {} if held_out else load_names(warehouse)
    return replace(lexicon, scales=scales, names=names, groups=groups_of_lists)


def load_scales(warehouse: Database) -> Scales:
    """What each list's weights mean."""
    own = (
        WEIGHT_SCALE if warehouse.format_version >= FIRST_WITH_SECOND_WEIGHT else FIRST_WEIGHT_SCALE
    )
    rows = warehouse.records(SCALES)
    return {row["name"]: COMBINER_SCALE if row["is_combined"] else own for row in rows}


def _entries(warehouse: Database, held_out: Collection[int], *columns: str) -> dict[str, Any]:
    weights = "phrase_weights"
    if held_out:
        from clicklex.combiner.training import weights_without

        weights = "refitted_weights"
        warehouse.connection.register(weights, weights_without(warehouse, held_out))
    query = ENTRIES.format(weights=weights, columns=", ".join(columns))
    return warehouse.connection.execute(query).fetchnumpy()


def _scores(column: Any) -> Scores:
    return np.asarray(np.ma.filled(column.astype(np.float32), np.nan))
