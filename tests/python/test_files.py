import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from clicklex.errors import FileError
from clicklex.files import write_whole


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "films.txt"
    write_whole(path, b"earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match=r"films.txt: cannot be written \(No space"):
        write_whole(path, b"later")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"earlier"]


def test_a_link_and_the_file_s_permissions_stay(tmp_path):
    path, link = tmp_path / "films.txt", tmp_path / "link"
    path.write_bytes(b"SITTING DUCKS\nHeat\n")
    path.chmod(0o600)
    link.symlink_to(path)
    write_whole(link, b"later")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"later", 0o600)


def test_a_warehouse_is_refused_under_any_name(tmp_path):
    db, link = tmp_path / "mine.db", tmp_path / "films.csv"
    duckdb.connect(db).close()
    link.symlink_to(db)
    before = db.read_bytes()
    for path in (db, link):
        with pytest.raises(FileError, match="is a warehouse"):
            write_whole(path, b"Heat")
    assert db.read_bytes() == before


@pytest.mark.parametrize("name", ["", "missing/films.txt"])
def test_a_folder_or_a_missing_one_gets_a_message(tmp_path, name):
    with pytest.raises(FileError, match="cannot be written"):
        write_whole(tmp_path / name, b"Heat")


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        write_whole(pipe, b"Heat")
    assert (received.result(), pipe.is_fifo()) == (b"Heat", True)


def test_standard_output_is_appended_to(tmp_path):
    program = "from clicklex.files import *; write_whole(Path('/dev/stdout'), b'Heat')"
    path = tmp_path / "all.txt"
    path.write_bytes(b"Fargo ")
    with path.open("ab") as output:
        subprocess.run([sys.executable, "-c", program], stdout=output, check=True)
    assert path.read_bytes() == b"Fargo Heat"
