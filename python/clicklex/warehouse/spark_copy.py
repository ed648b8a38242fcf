"""Copy Spark's results to the warehouse file, where the other commands read them."""

import glob
from collections.abc import Callable
from typing import Any

from clicklex.errors import ClicklexError
from clicklex.ingest.raw import Raw, quoted
from clicklex.ingest.spark import Spark

# These are copied whole, however large, since a part of one is useless.
ALWAYS_WHOLE = ("stg_pairs", "translation_pairs", "background_distribution")


def copy_results(
    spark: Spark, raw: Raw, models: list[Any], most_rows: int, tell: Callable[[str], None]
) -> None:
    """Fill the file's tables, which dbt has just made. `models` are nodes of its manifest."""
    on_spark = _tables(spark)
    newest = f"from {spark.schema}.clicklex_builds order by sequence desc limit 1"
    has_record = "clicklex_builds" in on_spark
    builds = (
        spark.rows(f"select status, request, format_version, fingerprint {newest}")
        if has_record
        else []
    )
    if not builds or builds[0][0] != "complete":
        raise ClicklexError(
            f"The schema {spark.schema} on Spark holds no complete build of clicklex."
        )
    query = "select table_name, schema_name from duckdb_tables() where schema_name like 'main%'"
    in_file = dict(raw.execute(query).fetchall())
    models = [model for model in models if model.alias in in_file]
    for model in models:
        if model.alias not in on_spark:
            raise ClicklexError(
                f"Spark has no table {model.alias}. Build there with this version of clicklex."
            )
    counts = " union all ".join(
        f"select '{m.alias}', count(*) from {on_spark[m.alias]}" for m in models
    )
    row_counts, most_queries = dict(map(tuple, spark.rows(counts))), most_rows // 5

    cut, left = [], []
    raw.connection.begin()
    for model in sorted(models, key=lambda model: model.alias):
        name, select = model.alias, f"select * from {on_spark[model.alias]}"
        table = quoted(raw.database, in_file[name], name)
        raw.execute(f"delete from {table}")
        if row_counts[name] > most_rows and name not in ALWAYS_WHOLE:
            if column := next((c for c in ("query", "nl_query") if c in model.columns), None):
                cut.append(name)
                top = f"select query from {on_spark['queries']} order by clicks desc, query"
                select += f" where {column} in ({top} limit {most_queries})"
            elif (
                model.fqn[1] in ("staging", "clicks", "rewriting")
                and "file_id" not in model.columns
            ):
                left.append(name)
                continue
        if row_counts[name]:
            _fill(raw, table, spark, select, row_counts[name])
    record = raw.in_schema("main", "clicklex_builds")
    raw.execute(
        f"insert into {record} select max(sequence) + 1, now(), ?, ?, ?, ? from {record}",
        *builds[0],
    )
    raw.connection.commit()

    if cut:
        tell(
            f"Note: The warehouse file has only the {most_queries:,} most clicked queries of"
            f" {', '.join(cut)}. Scores come from all of them."
        )
    if left:
        tell(f"Note: Too large to copy from Spark, and so empty in the file: {', '.join(left)}.")


def _tables(spark: Spark) -> dict[str, str]:
    """Each table's full name. As a package, clicklex has no schema apart for its steps."""
    schemas = {row[0] for row in spark.rows("show schemas")}
    return {
        row[1]: f"{schema}.{row[1]}"
        for schema in (spark.schema, f"{spark.schema}_steps")
        if schema.lower() in schemas
        for row in spark.rows(f"show tables in {schema}")
    }


def _fill(raw: Raw, table: str, spark: Spark, select: str, row_count: int) -> None:
    types = {row["column_name"]: row["column_type"] for row in raw.records(f"describe {table}")}
    for path in spark.download(select, row_count):
        raw.execute(
            f"insert into {table} from read_ndjson(?, hive_partitioning = false, columns = ?)",
            *(glob.escape(str(path)), types),
        )
