"""What `clicklex export` keeps, what it says, and what it refuses."""

import json
import shutil

import duckdb
import pytest
import yaml
from click.testing import CliRunner

from clicklex.cli.main import command
from clicklex.errors import ClicklexError
from clicklex.exports import export_list, export_rewrites
from clicklex.exports.writers import TARGETS
from clicklex.warehouse.connection import open_warehouse
from helpers import override, rows, run, with_steps

SECRETS = ["https://ann:hunter2@a.example/x", "https://a.example/x?token=hunter2"]


@pytest.fixture
def db(sample_warehouse, tmp_path):
    return shutil.copy(sample_warehouse, tmp_path / "clicklex.duckdb")


def change(db, sql, *parameters):
    with with_steps(duckdb.connect(db)) as connection:
        connection.execute(sql, parameters)


def invoke(db, *arguments):
    result = CliRunner().invoke(command, [*map(str, arguments), "--db", db], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def exported(db, *options, list_name="FILMS"):
    return invoke(db, "export", list_name, "--to", "txt", *options).stdout.splitlines()


def weights(db):
    return dict(rows(db, "select phrase, weight from phrase_weights where list_name = 'films'"))


def test_without_labels_the_cut_is_a_half_and_the_rest_is_accounted_for(db):
    override(db, "films", "Hotel", 0.5)
    override(db, "films", "Fargo", 0.4999999)
    result, weight = invoke(db, "export", "films", "--to", "txt"), weights(db)
    phrases = result.stdout.splitlines()
    assert set(phrases) == {phrase for phrase in weight if weight[phrase] >= 0.5} > {"Hotel"}
    order = [round(weight[phrase], 6) for phrase in phrases]
    assert order == sorted(order, reverse=True)
    assert f"Wrote {len(phrases)} of {len(weight)} phrases." in result.stderr
    assert f"{len(weight) - len(phrases)} under 0.5 (the default without labels)" in result.stderr
    assert "): 'Fargo', " in result.stderr
    assert set(exported(db, "--min-weight", "0")) == set(weight)


def test_the_cut_follows_the_weight_in_use(db, tmp_path):
    invoke(db, "train", "combiner", "--model", tmp_path / "model", "--slot", "restaurants=")
    [(cut,)] = rows(db, "select threshold from learned.list_thresholds where list_name = 'films'")
    result = invoke(db, "export", "films", "--to", "txt")
    assert cut != 0.5 and f"under {cut} (the recommended threshold)" in result.stderr
    assert set(result.stdout.splitlines()) == {p for p, w in weights(db).items() if w >= cut}
    assert "default without labels" in invoke(db, "export", "restaurants", "--to", "txt").stderr

    invoke(db, "drop", "combiner")
    assert "under 0.5 (the default" in invoke(db, "export", "films", "--to", "txt").stderr


def test_rasa_gets_a_spelling_that_its_word_boundaries_can_match(db):
    entry = "select 'films' as list_name, $1 as phrase, normalize($1) as normalized, 1 as weight"
    for phrase in ["Yikes!", "Zowie!", "Zowie", "C++"]:
        change(db, f"insert into phrase_scores by name {entry}", phrase)
    result = invoke(db, "export", "films", "--to", "rasa")
    synonyms = {
        each["synonym"]: each["examples"] for each in yaml.safe_load(result.stdout)["nlu"][1:]
    }
    assert synonyms["Yikes!"] == "- yikes\n" and "Zowie!" not in synonyms
    assert "will miss 2 with a sign at either end, such as 'C++'" in result.stderr


def test_a_limit_keeps_the_most_clicked(db):
    top = "select phrase from phrase_weights where list_name = 'films' and is_kept order by"
    result = invoke(db, "export", "films", "--to", "google-speech", "--limit", 3)
    kept = [(each["value"],) for each in json.loads(result.stdout)["phrases"]]
    assert kept == rows(db, f"{top} popularity desc limit 3") != rows(db, f"{top} weight desc")[:3]


def test_forms_come_with_their_entry_s_weight(db):
    override(db, "films", "Rocky II", 1)
    override(db, "films", "Mamma Mia! Again!", 0.9999)
    phrases = exported(db, "--forms")
    assert phrases[:3] == ["Rocky II", "rocky 2", "rocky two"]
    assert phrases[3:5] == ["Mamma Mia! Again!", "mamma mia again"]
    assert len(phrases) == len(set(phrases)) and "rocky 2" not in exported(db)


@pytest.mark.parametrize(
    ("weight", "winner"), [(0.7, "films"), (0.8, "films"), (0.9, "restaurants")]
)
def test_exclusive_gives_a_shared_phrase_to_one_list(db, weight, winner):
    override(db, "films", "Tampopo Bar", 0.8)
    override(db, "restaurants", "Tampopo Bar", weight)
    for name in ("films", "restaurants"):
        assert "Tampopo Bar" in exported(db, list_name=name)
        assert ("Tampopo Bar" in exported(db, "--exclusive", list_name=name)) == (name == winner)


@pytest.mark.parametrize("to", TARGETS)
def test_python_gives_the_command_s_file_and_no_secret_is_in_it(db, tmp_path, to):
    override(db, "films", SECRETS[0], 1)
    override(db, "films", SECRETS[1], 0.4999999)
    override(db, "films", "Two\nLines", 1)
    result = invoke(db, "export", "films", "--to", to, "--name", "film", "--out", tmp_path / "out")
    with open_warehouse(db) as warehouse:
        export = export_list(warehouse, "films", to, name="film")
    assert (tmp_path / "out").read_bytes() == export.content and not result.stdout
    assert b"hunter2" not in export.content and "hunter2" not in result.stderr
    assert "Left out 1 with a URL's credentials or query string\n" in result.stderr
    assert "control character: 'Two\\nLines'" in result.stderr


def test_rewrites_are_the_shareable_pairs_most_similar_first(db):
    change(db, "delete from query_pairs")
    change(db, "delete from phrase_aliases")
    with pytest.raises(ClicklexError, match="No rewrites"), open_warehouse(db) as warehouse:
        export_rewrites(warehouse)
    pairs = [
        ("who is in heat", "heat cast", 0.5, True),
        ("who directed heat", "heat director", 0.75, True),
        ("what is up", "up", 0.25, True),
        ("how to turn a string to double", "double to string", 1, True),
        ("where does ann hunter2 live", "address", 1, False),
        ("what is https ann hunter2 a example", "login", 1, False),
        ("what are http status codes", "http status codes", 0.5, True),
    ]
    for pair in pairs:
        columns = "nl_query, keyword_query, similarity, is_shareable"
        change(db, f"insert into query_pairs ({columns}) values (?, ?, ?, ?)", *pair)
    result = invoke(db, "export", "--to", "synonyms", "--min-weight", "0.5")
    assert result.stdout.splitlines() == [
        "who directed heat => who directed heat, heat director",
        "what are http status codes => what are http status codes, http status codes",
        "who is in heat => who is in heat, heat cast",
    ]
    assert "3 of 7" in result.stderr and "2 with a query under min_shared_clicks" in result.stderr
    assert "hunter2" not in result.stderr
    assert invoke(db, "export", "--to", "synonyms", "-n", "1").stdout.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("flims --to txt", "The lists are: films"),
        ("--to txt", "Name the list"),
        ("films --to synonyms", "take no LIST"),
        ("films --to txt --min-weight nan", "from 0 to 1"),
        ("films --to txt --min-weight 1", "Nothing is left of films"),
        ("films --to txt --limit 0", "1 or more"),
        ("films --to rasa --name=", "cannot name an entity"),
        ("films --to txt --out clicklex.duckdb", "is a warehouse"),
        ("films --to txt --out mine.txt", "is an input of the warehouse"),
        ("films --to txt --out missing/", "names a folder"),
        ("films --to txt --out missing/films.txt", "cannot be written"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(db, tmp_path, arguments, message):
    for name in ("mine.txt", "earlier.txt"):
        (tmp_path / name).write_text("Heat\n")
    change(db, "update raw.files set file = ?", str(tmp_path / "mine.txt"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    options = ["--db", db, "--out", "earlier.txt", *arguments.split()]
    result = run("clicklex", "export", *options, cwd=tmp_path)
    assert result.returncode and message in result.stderr and "Traceback" not in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
