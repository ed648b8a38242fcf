"""The results as they were before a build, which `clicklex diff` compares with."""

import duckdb

from clicklex.ingest.raw import Raw


def view_to_copy(raw: Raw) -> str | None:
    """The view `build_facts`, if the last build finished and its results are not yet copied."""
    builds, facts = _find(raw, "clicklex_builds"), _find(raw, "build_facts")
    if not (builds and facts):
        return None
    try:
        raw.execute(f"describe {facts}")
    except (duckdb.CatalogException, duckdb.BinderException):
        # A table under it was dropped. That must not stop the build that makes it again.
        raw.mark_changed("earlier_facts")
    [(is_due,)] = raw.execute(
        "select max_by(status, sequence) = 'complete' and 'earlier_facts' not in (from changes)"
        f" from {builds}"
    ).fetchall()
    return facts if is_due else None


def copy(raw: Raw, facts: str) -> None:
    """This must come before any input is replaced, since the view shows overrides at once."""
    raw.execute("delete from earlier_facts")
    raw.execute(f"insert into earlier_facts by name from {facts}")
    raw.mark_changed("earlier_facts")


def _find(raw: Raw, name: str) -> str | None:
    """A package may be in several schemas of one file, each named after its target's."""
    query = "from information_schema.tables where table_catalog = ? and table_name = ?"
    schemas = [row["table_schema"] for row in raw.records(query, raw.database, name)]
    if len(schemas) > 1:
        prefix = raw.schema.removesuffix("clicklex_raw")
        schemas = [schema for schema in schemas if schema.startswith(prefix)]
    return raw.in_schema(min(schemas, key=len), name) if schemas else None
