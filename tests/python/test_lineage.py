"""`dbt docs generate` shows every step from the files to the Python commands, each described."""

import json
import shutil

import pytest

from helpers import dbt

# These tell of the build itself, and no command learns from them.
ACCOUNTS = {f"model.clicklex.{name}" for name in ("notices", "input_row_counts", "rejected_rows")}


@pytest.mark.slow
def test_the_lineage_is_whole_and_every_column_is_described(sample_warehouse, tmp_path):
    result = dbt(shutil.copy(sample_warehouse, tmp_path / "w.duckdb"), "docs", "generate")
    assert result.returncode == 0, result.stdout
    manifest, catalog = (
        json.loads((tmp_path / "target" / name).read_text())
        for name in ("manifest.json", "catalog.json")
    )

    described = manifest["nodes"] | manifest["sources"]
    stored = catalog["nodes"] | catalog["sources"]
    assert len(stored) > 60
    for name, table in stored.items():
        assert described[name]["description"], name
        columns = described[name]["columns"]
        assert {c for c in columns if columns[c]["description"]} == set(table["columns"]), name

    for name in (name for name in described if name.startswith("model.")):
        kinds = {child.split(".")[0] for child in manifest["child_map"][name]}
        assert kinds & {"model", "exposure"} or name in ACCOUNTS, f"nothing reads {name}"
        assert manifest["parent_map"][name], f"{name} comes from nowhere"

    # `clicklex build` relies on this when it leaves dbt out.
    waiting = [
        name
        for name, source in manifest["sources"].items()
        if source["config"]["meta"].get("is_read_by_views")
    ]
    assert "source.clicklex.raw.override_rows" in waiting
    for name in waiting:
        for child in manifest["child_map"][name]:
            if child.startswith("model."):
                assert described[child]["config"]["materialized"] in ("view", "ephemeral"), child
                waiting.append(child)
