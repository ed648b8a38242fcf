"""The manual's links lead somewhere, and its map of the papers names things that exist."""

import re

import pytest

from clicklex.project import PROJECT_FOLDER

PAGES = sorted([*PROJECT_FOLDER.glob("*.md"), *PROJECT_FOLDER.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    found = []
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        found.append(f"{anchor}-1" if anchor in found else anchor)
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_map_of_the_papers():
    _, section = prose(PROJECT_FOLDER / "docs/method.md").split("## Where each part of the papers")
    table_rows = re.findall(r"(?m)^\|.*", section)
    names = re.findall(r"`([^`]+)`", "\n".join(table_rows))
    models = {path.stem for path in PROJECT_FOLDER.glob("models/**/*.sql")}
    assert len(names) > 30
    for name in names:
        assert name in models or (PROJECT_FOLDER / "python/clicklex" / name).exists(), name
