"""Files as people save them give the rows of a clean file, or a message that names the cause."""

import bz2
import csv
import datetime
import gzip
import io
import json
import lzma
import random
import zipfile
from pathlib import Path
from unittest.mock import patch

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from clicklex.errors import ClicklexError
from clicklex.ingest import reference
from clicklex.ingest.formats import text
from clicklex.ingest.formats.numbers import AmbiguousNumberError, whole_numbers
from clicklex.ingest.load import ingest
from clicklex.ingest.logs.layouts import open_click_log
from clicklex.ingest.logs.mapping import as_dict
from clicklex.ingest.raw import Raw
from clicklex.ingest.request import checked

CLEAN = (
    "query,url,clicks\nAmélie,https://a.org/1,1200\n1917,https://b.org/2,3\nNULL,https://c.org,7\n"
)
ROWS = [
    ("Amélie", "https://a.org/1", 1200),
    ("1917", "https://b.org/2", 3),
    ("NULL", "https://c.org", 7),
]
TABLE = [("query", "url", "clicks"), *ROWS]
OBJECTS = [dict(zip(("Query", "URL", "clicks"), row, strict=True)) for row in ROWS]


def parquet_bytes(records):
    buffer = io.BytesIO()
    pyarrow.parquet.write_table(pa.Table.from_pylist(records), buffer)
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(sheets):
    """A cell is a value, or a list of a value and its number format."""
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row, start=1):
                cell = sheet.cell(number, column)
                cell.value, cell.number_format = (
                    value if isinstance(value, list) else (value, "General")
                )
    book.save(buffer)
    return buffer.getvalue()


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def ingested(**named):
    """The schema `raw` of a database in memory, without the reference data, which is slow."""
    raw = Raw(duckdb.connect(), "memory", "raw")
    with patch.object(reference, "load"):
        ingest(raw, named, lambda line: None)
    return raw


def read(source, **named):
    return ingested(**named).records(f"from {source}")


def rows_as_read(path, click_columns="none"):
    """The rows of a log before they are judged and rolled up."""
    mapping = as_dict(checked({"click_columns": click_columns})["click_columns"] or [])
    log = open_click_log(path, False, mapping)
    found = [row for columns in log.read() for row in pa.table(columns).to_pylist()]
    return [{"layout": log.layout, "clicks": 1, "rank": None, "category": None} | r for r in found]


def log_rows(path, *columns):
    columns = columns or ("query", "url", "clicks")
    found = rows_as_read(path)
    return [tuple(row[c] for c in columns) for row in found if row["url"] or row["problem"]]


LOGS = {
    "clean.csv": CLEAN,
    "tabs.TSV": CLEAN.replace(",", "\t"),
    "semicolons.csv": CLEAN.replace(",", ";").replace("1200", "1.200"),
    "pipes.txt": CLEAN.replace(",", "|"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "marked.csv": CLEAN.encode("utf-8-sig"),
    "unicode.csv": CLEAN.encode("utf-16"),
    "title.csv": "Search report, March\n\n" + CLEAN + ",,\n\n",
    "grouped.csv": CLEAN.replace("1200", '"1,200"').replace(",3", ",3.0").rstrip(),
    "names.csv": CLEAN.replace("query,url,clicks", "Search Term ,Landing Page,Click_Count"),
    "trailing.csv": CLEAN.replace("\n", ",\n"),
    "it's a [folder] é/log.csv.gz": gzip.compress(CLEAN.encode()),
    "no-extension": gzip.compress(CLEAN.encode()),
    "log.jsonl": "".join(json.dumps(each) + "\n" for each in OBJECTS),
    "mixed.ndjson": "\n\n".join(map(json.dumps, OBJECTS)).replace('"1917"', "1917"),
    "array.json": json.dumps(OBJECTS, indent=2),
    "log.xlsx": workbook({"Notes": [["From the shop"]], "Log": [["March"], [], *TABLE]}),
    "log.csv.zst": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "log.parquet": parquet_bytes(OBJECTS),
    "log.parquet.gz": gzip.compress(parquet_bytes(OBJECTS)),
}


@pytest.mark.parametrize("name", LOGS)
def test_every_saving_of_a_log_reads_alike(tmp_path, name):
    assert log_rows(save(tmp_path, name, LOGS[name])) == ROWS


@pytest.mark.parametrize(
    ("content", "layout", "clicks_and_rank"),
    [
        ("7\theat\tD12\thttp://a.org/\n", "orcas", (1, None)),
        ("keyword,link,position\nheat,http://a.org/,4\n,,\nHeat,b.org,5", "result pages", (1, 4)),
        ("query,url,position\nheat,http://a.org/,4\n", "single clicks", (1, None)),
        ("user_hash,query,url,rank\nu,heat,a.org,4\nu,heat,b.org,5\n", "single clicks", (1, None)),
        ("query,url,count_star()\nheat,http://a.org/,9\n", "counted clicks", (9, None)),
        ("query,page,position,clicks\nheat,http://a.org/,4,9\n", "counted clicks", (9, None)),
        ("user_id,query,url,position\nu1,heat,http://a.org/,14\n", "single clicks", (1, None)),
        ("time,query,url,position\n09:30,heat,http://a.org/,2\n", "single clicks", (1, None)),
        ("qid,query,did,url\n7,heat,p9,http://a.org/\n", "single clicks", (1, None)),
        ("qid,query,did,url\n7,heat,,http://a.org/\n", "single clicks", (1, None)),
        ("qid,query,did,url,user\n7,heat,D9,http://a.org/,u\n", "single clicks", (1, None)),
        ("query,page,sku\nheat,2,p9\n", "single clicks", (1, None)),
        ("AnonID\tQuery\tItemRank\tClickURL\n1\theat\t3\ta.org\n", "single clicks", (1, None)),
    ],
)
def test_layouts(tmp_path, content, layout, clicks_and_rank):
    path = save(tmp_path, "log.txt", content)
    assert [file["layout"] for file in read("files", clicks=path)] == [layout]
    assert log_rows(path, "query", "clicks", "rank")[0] == ("heat", *clicks_and_rank)


def test_a_stray_quote_costs_no_row_and_bad_rows_keep_their_lines(tmp_path):
    lines = [
        b"query,url,clicks",
        b'55" tv,u1,1',
        b'"open,u2,2',
        b"",
        b'close",u3,3',
        b'"two',
        b'lines",u4,4',
        b"one,comma,too,5",
        b'"exact" phrase,u6,6',
        b"short",
    ]
    path = save(tmp_path, "log.csv", b"\n".join(lines))
    assert log_rows(path, "line", "query", "problem") == [
        (2, '55" tv', None),
        (3, '"open', None),
        (5, 'close"', None),
        (6, "two\nlines", None),
        (8, None, "expected 3 fields and found 4"),
        (9, '"exact" phrase', None),
        (10, None, "expected 3 fields and found 1"),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_what_the_csv_module_writes_is_read_back_across_blocks(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(text, "BLOCK_BYTES", rng.choice([700, 1500, 1 << 20]))
    pieces = ["a", "b c", "é", "日本", *rng.sample(['"', ",", "\n", ";", "\t"], rng.randint(0, 3))]
    expected, buffer = [], io.StringIO()
    writer = csv.writer(buffer, lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerow(["clicks", "url", "query"])
    for number in range(300):
        query = "x" + "".join(rng.choices(pieces, k=2))
        expected.append((buffer.getvalue().count("\n") + 1, query, f"u{number}", number))
        writer.writerow([number, f"u{number}", query])
    path = save(tmp_path, "log.csv", buffer.getvalue())
    assert log_rows(path, "line", "query", "url", "clicks") == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("query,clicks\nheat,3\n", "has no url column"),
        ("page,clicks\nhttp://a.org,3\n", "has no query column"),
        ("heat,http://a.org,3\n", "has no query or url column"),
        ("query,url,url\nheat,a,b\n", "two columns named url"),
        ("query,url,Klicks\nheat,a,3\n", "if column Klicks counts clicks"),
        ("query,url,impressions\nheat,a,3\n", "no clicks column"),
        ("query,page,impressions,position\nheat,a,3,1\nheat,b,3,2\n", "no clicks column"),
        ("query,page\nheat,1\ndune,2\n", "has no url column"),
        (b"PK\x03\x04", "cut short"),
        (zipped({"log.csv": CLEAN}), "is a zip archive but no .xlsx"),
        (b"\xd0\xcf\x11\xe0", "save it as CSV"),
        (workbook({"March": TABLE, "April": TABLE}), "the sheets March and April both fit"),
        (bz2.compress(CLEAN.encode())[:-12], "cut short"),
        (lzma.compress(CLEAN.encode())[:-12], "cut short"),
        (pa.compress(CLEAN.encode(), "zstd", asbytes=True)[:-12], "cut short"),
        (CLEAN + "heat,https://a.o", "cut short"),
        (LOGS["log.jsonl"][:-9], "cut short"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short"),
        (parquet_bytes(OBJECTS)[:-12], "cut short"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_an_unusable_log_is_named(tmp_path, content, cause):
    with pytest.raises(ClicklexError, match=rf"bad\.csv(, line \d)?: .*{cause}"):
        log_rows(save(tmp_path, "bad.csv", content))


def test_a_character_cut_in_half_costs_only_its_row(tmp_path):
    content = "query,url\nAmélie,a\nLéon,b\n".encode() + b"caf\xc3,c\n"
    assert log_rows(save(tmp_path, "log.csv", content), "query", "problem") == [
        ("Amélie", None),
        ("Léon", None),
        (None, "the line is not valid UTF-8"),
    ]


@pytest.mark.parametrize("start", [b"", "é,a\n".encode()])
def test_a_cut_character_among_few_others_is_still_utf8(tmp_path, start):
    path = save(tmp_path, "log.csv", b"query,url\n" + start + b"caf\xc3,c\n")
    assert text.TextFile(path).encoding == "utf-8"


def test_a_log_beside_its_compressed_copy_is_not_counted_twice(tmp_path):
    save(tmp_path, "log.csv", CLEAN)
    save(tmp_path, "log.csv.gz", gzip.compress(CLEAN.encode()))
    assert sum(row["clicks"] for row in read("clicks", clicks=tmp_path)) == 1200 + 3 + 7


def test_the_fingerprint_follows_content_not_dates(tmp_path):
    def fingerprint(content):
        return read("request", clicks=save(tmp_path, "log.csv", content))[0]["fingerprint"]

    assert fingerprint(CLEAN) == fingerprint(CLEAN) != fingerprint(CLEAN.replace("3", "4"))


def test_whole_numbers():
    spellings = {
        "12": 12, " 12 ": 12, "１２": 12, "12.0": 12, "12,0": 12, "1.2E+01": 12, "-3": -3,
        "1,234,567": 1234567, "1 234": 1234, "1'234": 1234, "1.234": 1234, "1,234.00": 1234,
        "12,34,567": 1234567, "true": 1, "2.5": None, "": None, "n/a": None, "NaN": None,
        "inf": None, "1e999999999": 2**63 - 1,
    }  # fmt: skip
    assert whole_numbers(pa.chunked_array([list(spellings)])).to_pylist() == [*spellings.values()]
    assert whole_numbers(pa.chunked_array([[2.125, 3.0]])).to_pylist() == [None, 3]
    with pytest.raises(AmbiguousNumberError):
        whole_numbers(pa.chunked_array([["12.000", "3.000"]]))


def test_folders_and_globs_read_each_log_once_and_only_logs(tmp_path):
    for name in ("logs/a.csv", "logs/deep/b.csv", "logs/.hidden.csv", "logs/_SUCCESS"):
        save(tmp_path, name, CLEAN.replace("NULL", name))
    for name in ("logs/a.csv.bak", "logs/part-00000", "logs/search.log.1", "logs/a.csv~"):
        save(tmp_path, name, CLEAN.replace("NULL", name))
    save(tmp_path, "logs/README.txt", "Logs from https://a.org")
    save(tmp_path, "logs/labels.csv", "query,label\nheat,film\n")
    files = read("files", clicks=[tmp_path / "logs", tmp_path / "*/a.*", tmp_path / "logs/a.csv"])
    assert [(Path(file["file"]).name, file["layout"]) for file in files] == [
        ("a.csv", "counted clicks"),
        ("b.csv", "counted clicks"),
        ("labels.csv", "passed over"),
        ("part-00000", "counted clicks"),
        ("search.log.1", "counted clicks"),
    ]


TITLES = ["Name", "Hello, Dolly!", '"Crocodile" Dundee', "1917", "NA", "[REC]", "Amélie; 2"]
LISTS = {
    "films.txt": "\n".join(TITLES),
    "films.txt.gz": gzip.compress("\r\n\r\n".join(TITLES).encode("cp1252")),
    "films.csv": "\n".join(["Phrase", *TITLES]),
    "quoted/films.csv": "My films\n\nphrase\n"
    + "\n".join('"' + title.replace('"', '""') + '"' for title in TITLES),
    "films.tsv": "year\tTitle\n" + "\n".join(f"1999\t{title}" for title in TITLES),
    "titled/films.txt": "My films\n\ntitle|year\n" + "\n".join(f"{t}|1999" for t in TITLES),
    "all.jsonl": "\n".join(json.dumps({"list_name": "films", "phrase": t}) for t in TITLES),
    "singular/films.csv": "\n".join(["Film", *TITLES]),
    "named/films.tsv": "Film title\tyear\n" + "\n".join(f"{title}\t1999" for title in TITLES),
    "films.xlsx": workbook({"Sheet1": [["Films"], *([title] for title in TITLES)]}),
    "table/films.xlsx": workbook(
        {"Sheet1": [["Films"], [], ["Year", "Title"], *([1999, title] for title in TITLES)]}
    ),
    "films.parquet": parquet_bytes([{"phrase": title} for title in TITLES]),
    "nlu.yml": "nlu:\n- lookup: films\n  examples: |\n" + "".join(f"    - {t}\n" for t in TITLES),
}


@pytest.mark.parametrize("name", LISTS)
def test_every_saving_of_a_list_reads_alike(tmp_path, name):
    found = read("list_rows", lists=save(tmp_path, name, LISTS[name]))
    entries = [(row["list_name"], row["phrase"]) for row in found if row["phrase"]]
    assert entries == [("films", title) for title in TITLES]


@pytest.mark.parametrize(
    "titles",
    [
        ["Paris, Texas", "Reno, Nevada"],
        ["10,000 BC", "20,000 Years"],
        ["Heat", "Phrase", "Name, The"],
    ],
)
def test_commas_in_a_bare_list_are_text(tmp_path, titles):
    found = read("list_rows", lists=save(tmp_path, "a.csv", "\n".join(titles)))
    assert [row["phrase"] for row in found] == titles


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("lists", "\n \n", "is empty"),
        ("lists", "phrase\n", "the list is empty"),
        ("lists", "1917,12\n300,7\n", "has no phrase column"),
        ("lists", "film,director,year\nHeat,Mann,1995\n", "has no phrase column"),
        ("overrides", "list_name,phrase,weight\nfilms,Heat,2\n", "line 2: the weight must be"),
        ("overrides", "list_name,phrase,weight\n\nfilms,,1\n", "line 3: the phrase is missing"),
        ("lists", "phrase,list\n" + "Heat,\n" * 21 + "Up,films\n", "21 of its 22 rows .* line 2"),
        ("lists", workbook({"A": [["Heat", "Mann"]]}), "has no phrase column"),
        ("catalog", "url\na\n", "has only keys"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_an_unusable_table_is_named(tmp_path, kind, content, message):
    with pytest.raises(ClicklexError, match=rf"bad\.csv.*{message}"):
        read("files", **{kind: save(tmp_path, "bad.csv", content)})


def test_each_sheet_is_a_list_and_cells_read_as_they_were_typed(tmp_path):
    films = [1917, [7, "000"], [1, "0%"], 8.5, [datetime.date(2026, 9, 11), "d-mmm"], "#N/A", "Up"]
    sheets = {
        "films": [[None, film] for film in films],
        "cities": [["City"], ["Paris, Texas"]],
        "Read me": [["Exported in March"]],
        "hidden": [["scratch"]],
        "empty": [],
    }
    found = read("list_rows", lists=save(tmp_path, "lists/all.xlsx", workbook(sheets)).parent)
    assert [(row["list_name"], row["phrase"]) for row in found if row["phrase"]] == [
        *(("films", title) for title in ("1917", "007", "100%", "8.5", "Up")),
        ("cities", "Paris, Texas"),
    ]
    problems = {row["line"]: row["problem"] for row in found if row["problem"]}
    assert list(problems) == [5, 6]
    assert "the sheet films has become a date" in problems[5]


@pytest.mark.parametrize(
    ("titles", "encoding", "guessed"),
    [
        (["Брат", "Ирония судьбы", "Heat"], "cp1251", "Windows-1251"),
        (["Salomé"], "cp1252", "Windows-1252"),
        (["Déjà Vu", "Größe"], "cp1252", "Windows-1252"),
        (["Człowiek z żelaza", "Dług", "Popiół i diament"] * 4, "cp1250", "Windows-1250"),
        (["Ostře sledované vlaky", "Pelíšky", "Obecná škola"] * 4, "cp1250", "Windows-1250"),
        (["Kış Uykusu", "Eşkıya", "Babam ve Oğlum"] * 4, "cp1254", "Windows-1254"),
        (
            ["Ma nuit chez Maud", "La Règle du jeu", "À bout de souffle"] * 6,
            "cp1252",
            "Windows-1252",
        ),
        (["北京天气", "周杰伦", "二手车"], "gbk", "gb18030"),
        (["千と千尋の神隠し", "となりのトトロ"], "shift_jis", "cp932"),
        (["기생충", "올드보이", "괴물"], "euc_kr", "cp949"),
        (["Брат", "Déjà Vu"], "utf-8", None),
        (["Heat", "Up", "Déjà Vu"], "utf-16-le", None),
    ],
)
def test_an_old_encoding_is_read_and_named(tmp_path, titles, encoding, guessed):
    path = save(tmp_path, "films.txt", "\n".join(titles).encode(encoding))
    assert [row["phrase"] for row in read("list_rows", lists=path)] == titles
    assert read("files", lists=path)[0]["guessed_encoding"] == guessed


def test_small_tables_may_be_workbooks_or_files_joined_end_to_end(tmp_path):
    joined = "url,category\n12,Film\0\n".encode("utf-8-sig") + "url,category\nb,TV\n".encode(
        "utf-8-sig"
    )
    book = workbook({"Items": [["Category", "SKU"], ["Film", 12], ["TV", "b"]]})
    for path in (save(tmp_path, "joined.csv", joined), save(tmp_path, "items.xlsx", book)):
        found = read("catalog_rows", catalog=path)
        assert [(row["url"], row["category"]) for row in found] == [("12", "Film"), ("b", "TV")]


@pytest.mark.parametrize("bad_row", ["heat;/a;1", "heat,/a,many"])
def test_a_log_of_bad_rows_is_refused_before_it_is_all_read(tmp_path, monkeypatch, bad_row):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1000)
    monkeypatch.setattr("clicklex.ingest.logs.click_log.FIRST_ROWS_CHECKED", 200)
    path = save(tmp_path, "log.csv", "query,url,clicks\n" + f"{bad_row}\n" * 10_000)
    with pytest.raises(ClicklexError, match=r"first [23]\d\d rows cannot be read. One is line"):
        read("clicks", clicks=path)


def test_a_weight_may_have_a_decimal_comma_or_be_a_percentage(tmp_path):
    weights = ["0,25", "０．２５", "25 %", [0.25, "0%"], 0.25]
    rows = [["list_name", "phrase", "weight"], *(["films", 1917, weight] for weight in weights)]
    found = read("override_rows", overrides=save(tmp_path, "fixes.xlsx", workbook({"A": rows})))
    assert [(row["phrase"], row["weight"]) for row in found] == [("1917", 0.25)] * 5
