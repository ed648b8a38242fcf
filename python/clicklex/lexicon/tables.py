"""Read the lexicon from a warehouse."""

from collections.abc import Collection

import numpy as np

from clicklex.lexicon.lexicon import WEIGHTINGS, Lexicon
from clicklex.warehouse.connection import Warehouse

# Where entries of a list share a form, the entry that is spelled that way speaks for it.
ENTRIES = """
    select
        list_name,
        coalesce(phrase_forms.form, normalized) as form,
        weights.weight,
        {other_scores}
    from {weights} as weights
    left join phrase_forms using (list_name, normalized)
    left join phrase_scores using (list_name, normalized)
    where normalized <> ''
    qualify 1 = row_number() over (
        partition by list_name, coalesce(phrase_forms.form, normalized)
        order by phrase_forms.form = normalized desc, weights.weight desc, phrase_scores.phrase
    )
"""


def load_lexicon(warehouse: Warehouse, held_out: Collection[int] = ()) -> Lexicon:
    """The lists with their current weights.

    The combiner learns weights from labelled utterances. To test on some of those, name their ids
    in `held_out`, and it is fitted again without them.
    """
    weights = "phrase_weights"
    if held_out:
        from clicklex.combiner.training import weights_without

        weights = "refitted_weights"
        warehouse.connection.register(weights, weights_without(warehouse, held_out))
    other_scores = ", ".join(f"phrase_scores.{name}" for name in WEIGHTINGS[1:])
    columns = warehouse.connection.execute(
        ENTRIES.format(weights=weights, other_scores=other_scores)
    ).fetchnumpy()
    scores = [np.ma.filled(columns[name].astype(np.float32), np.nan) for name in WEIGHTINGS]
    return Lexicon.from_entries(
        columns["list_name"].tolist(), columns["form"].tolist(), np.column_stack(scores)
    )
