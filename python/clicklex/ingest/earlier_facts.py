"""The results as they were before a build, which `clicklex diff` compares with."""

from clicklex.ingest.raw import Raw


def keep(raw: Raw) -> None:
    """Copy `build_facts` before any input is replaced, since that view shows overrides at once.

    After a build that did not finish, the copy from before that one stays.
    """
    results = "main" if raw.is_at_home else raw.schema.removesuffix("_raw")
    steps = "main_steps" if raw.is_at_home else results
    views = "from duckdb_views() where (database_name, schema_name, view_name) = (?, ?, ?)"
    if not raw.records(views, raw.database, steps, "build_facts"):
        return
    [(is_due,)] = raw.execute(
        "select max_by(status, sequence) = 'complete' and 'earlier_facts' not in (from changes)"
        f" from {raw.in_schema(results, 'clicklex_builds')}"
    ).fetchall()
    if is_due:
        raw.execute("delete from earlier_facts")
        raw.execute(f"insert into earlier_facts by name from {raw.in_schema(steps, 'build_facts')}")
        raw.mark_changed("earlier_facts")
