"""Reading the sample warehouse: from the command line, and from the DuckDB shell."""

import re
import shutil

import pytest

from clicklex.cli.summary import print_summary
from clicklex.project import PROJECT_FOLDER
from clicklex.warehouse.connection import open_warehouse
from helpers import rows, run
from simulation.curated import member_names


def cells(output):
    return [re.split(r"\s{2,}", line.strip()) for line in output.splitlines()]


def test_show_has_titles_at_the_top_and_hotel_at_the_bottom(sample_warehouse):
    result = run("clicklex", "show", "FILMS", "-n", "5", "--db", sample_warehouse)
    table = cells(result.stdout)
    assert {row[1] for row in table[2:7]} <= set(member_names("films"))
    assert "Hotel" in [row[1] for row in table[-5:]]
    assert "simulated" in result.stderr


def test_the_summary_counts_rows_and_ends_with_the_worst(sample_warehouse, capsys):
    with open_warehouse(sample_warehouse) as warehouse:
        print_summary(warehouse.summary())
    summary = capsys.readouterr().out
    log = (PROJECT_FOLDER / "seeds/sample/sample_clicks.csv").read_text("utf-8").splitlines()
    assert f"clicks: {len(log) - 1:,} rows read" in summary
    assert re.search(r"Hotel +0\.00\d\n(.*\n){,4}\nrestaurants", summary)


def test_explain_accounts_for_the_whole_weight(sample_warehouse):
    result = run(
        "clicklex", "explain", "films", "rocky", "two", "-n", "3", "--db", sample_warehouse
    )
    table = [row for row in cells(result.stdout) if len(row) > 1][1:]
    *terms, total = (float(row[-1]) for row in table)
    [(weight,)] = rows(
        sample_warehouse, "select weight from phrase_scores where phrase = 'Rocky II'"
    )

    # Three sites and three parts of URLs, the rest of each, the items and the words.
    assert len(terms) == 3 + 3 + 2 + 2
    assert sum(terms) == pytest.approx(total, abs=0.003)
    assert 1 / (1 + 2.718282**-total) == pytest.approx(weight, abs=0.001)


def test_suggest_finds_unlisted_films_and_no_query_about_listed_ones(sample_warehouse):
    result = run("clicklex", "suggest", "films", "--db", sample_warehouse)
    phrases = {row[0] for row in cells(result.stdout)}
    assert {"oppenheimer", "past lives", "poor things"} <= phrases
    assert not [phrase for phrase in phrases if "trailer" in phrase or "dark knight" in phrase]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "flims"], "The lists are: films, restaurants"),
        (["explain", "films", "hotell"], "Did you mean 'Hotel'"),
        (["build", "--set", "min_clicks"], "NAME=VALUE"),
        (["build", "--set", "colour=red"], "Unknown setting 'colour'"),
    ],
)
def test_a_mistake_gets_one_line(sample_warehouse, arguments, message):
    result = run("clicklex", *arguments, "--db", sample_warehouse)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_every_column_has_a_comment(sample_warehouse):
    sql = """
        select table_name, column_name from duckdb_columns()
        where not internal and schema_name = 'main' and coalesce(comment, '') = ''
            and not starts_with(table_name, 'clicklex_')
    """
    assert rows(sample_warehouse, sql) == []


def test_the_manuals_recipes_run_in_the_shell_from_any_folder(sample_warehouse, tmp_path):
    shutil.copy(sample_warehouse, tmp_path / "renamed.duckdb")
    page = (PROJECT_FOLDER / "docs/tables.md").read_text("utf-8")
    recipes = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    assert len(recipes) > 5
    for recipe in recipes:
        result = run("duckdb", "-csv", "renamed.duckdb", recipe, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        assert recipe.startswith("copy") or len(result.stdout.splitlines()) > 1, recipe
