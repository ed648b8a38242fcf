"""Export one weighted list."""

import re

from clicklex.errors import ClicklexError
from clicklex.exports.fitting import CONTROL_CHARACTER, examples, fit
from clicklex.exports.result import (
    EXAMPLE_COUNT,
    Export,
    LeftOut,
    check_options,
    nothing_left,
)
from clicklex.exports.writers import TARGETS
from clicklex.warehouse.database import Database, connected
from clicklex.warehouse.tables import input_files

HAS_EDGE_SIGN = r"regexp_matches(phrase, '^[^\pL\pN]|[^\pL\pM\pN]$')"
THRESHOLD = "select cut, is_recommended from list_cuts where list_name = $name"
CANDIDATES = """
    with listed as (
        select phrase_weights.*, phrase_scores.clicks
        from phrase_weights
        left join phrase_scores using (list_name, phrase)
        where list_name = $list_name
    ),
    forms as (
        select distinct listed.* replace (form as phrase)
        from listed
        inner join (
            select normalized, form from phrase_forms where list_name = $list_name
            union select normalized, normalized from listed where source = 'override'
        ) using (normalized)
        where $forms = 'entries' and form <> '' and form not in (select lower(phrase) from listed)
    ),
    rivals as (
        select * from phrase_weights where $exclusive and list_name <> $list_name
    ),
    candidates as (
        select
            phrase,
            -- The last bits of a weight differ from build to build, and must not change the file.
            round(weight, 6) as rounded,
            source,
            clicks,
            popularity,
            id,
            is_form,
            case
                when weight < $cut then 'cut'
                when exists (
                    from rivals
                    where
                        rivals.normalized = own.normalized
                        and (-rivals.weight, rivals.list_name) < (-own.weight, own.list_name)
                ) then 'rival'
            end as reason
        from (select *, false as is_form from listed union all select *, true from forms) as own
    )
"""
# Among spellings of equal weight, "Heat" comes before "HEAT".
KEPT = f"""
    {CANDIDATES},
    aliases as (
        select phrase, list(alias order by clicks desc, alias) as aliases
        from (
            select phrase, alias, clicks from phrase_aliases
            where list_name = $list_name and is_shareable and (kind <> 'form' or $forms = 'aliases')
            union
            select phrase, normalized, 0 from listed
            where
                normalized not in (select lower(phrase) from listed)
                and ($forms = 'aliases' or $word_boundaries and {HAS_EDGE_SIGN})
        )
        where lower(alias) not in ('', lower(phrase))
        group by phrase
    )
    select
        phrase,
        rounded,
        source,
        -- A smaller count could reveal what one person clicked.
        if(popularity >= min_shared_clicks, popularity, 0) as shared_popularity,
        id,
        coalesce(aliases, [])
    from candidates left join aliases using (phrase) cross join settings
    where reason is null
    order by
        source = 'override' and rounded = 1 desc,
        if($by_popularity, shared_popularity, 0) desc,
        rounded desc, is_form, clicks desc nulls last, phrase = upper(phrase), phrase
"""
LEFT_OUT = f"""
    {CANDIDATES}
    select reason, count(*) as total, min_by(phrase, (-rounded, phrase), {EXAMPLE_COUNT}) as best
    from candidates
    where reason is not null
    group by reason
    order by reason
"""


@connected
def export_list(
    warehouse: Database,
    list_name: str,
    to: str,
    *,
    name: str | None = None,
    min_weight: float | None = None,
    limit: int | None = None,
    forms: bool = False,
    exclusive: bool = False,
) -> Export:
    """A list's best phrases in one of the formats of TARGETS. The options are the command's."""
    if to not in TARGETS:
        raise ClicklexError(f"A list has no format {to!r}. The formats are: {', '.join(TARGETS)}.")
    check_options(min_weight, limit)
    target, list_name = TARGETS[to], warehouse.list_named(list_name)
    name = (list_name if name is None else name).strip()
    if not name or re.search(CONTROL_CHARACTER, name):
        raise ClicklexError(f"{name!r} cannot name an entity. Give --name one line of text.")

    cut, origin = _threshold(warehouse, list_name, min_weight)
    forms_as = ("aliases" if target.resolves_aliases else "entries") if forms else "nothing"
    parameters = {"list_name": list_name, "cut": cut, "forms": forms_as, "exclusive": exclusive}
    reasons = {"cut": f"under {cut:.12g} ({origin})", "rival": "with more weight in another list"}
    left_out = [
        LeftOut(reasons[row["reason"]], row["total"], examples(row["best"]))
        for row in warehouse.records(LEFT_OUT, **parameters)
    ]
    # The highest weights belong to long, rare names, so a limit by weight would drop the used ones.
    parameters["by_popularity"] = bool(target.ranks_by_popularity or limit or target.default_limit)
    parameters["word_boundaries"] = target.needs_word_boundaries
    rows = warehouse.connection.execute(KEPT, parameters).fetchall()
    entries, unfit = fit(rows, target, limit)
    left_out += unfit
    if not entries:
        raise nothing_left(list_name, left_out)
    content, notes = target.write(name, entries), list(target.notes(entries))
    return Export(content, len(entries), left_out, notes, input_files(warehouse))


def _threshold(warehouse: Database, list_name: str, min_weight: float | None) -> tuple[float, str]:
    """The lowest weight to keep, and where that value comes from."""
    if min_weight is not None:
        return min_weight, "as asked"
    [row] = warehouse.records(THRESHOLD, name=list_name)
    origin = "the recommended threshold" if row["is_recommended"] else "the default without labels"
    return float(row["cut"]), origin
