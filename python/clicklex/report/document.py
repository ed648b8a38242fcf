"""Put the page, its scripts and the data into one HTML file.

Users' text is only ever inside the packed parts, which are base64, so none of it is read as markup.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.resources import files
from string import Template

PAGE = files(__package__) / "page"


def html_document(parts: Iterable[tuple[str, str]]) -> bytes:
    """The report, from the name and the text of each part of its data."""
    with ThreadPoolExecutor() as pool:
        packed = [pool.submit(_packed, name, text) for name, text in parts]
    # The report is a single file, so each JavaScript module is inlined as a data URL.
    modules = {
        script.name: f"data:text/javascript;base64,{_base64(script.read_bytes())}"
        for script in (PAGE / "scripts").iterdir()
    }
    import_map = json.dumps({"imports": modules}, sort_keys=True)
    template = Template((PAGE / "report.html").read_text(encoding="utf-8"))
    return template.substitute(
        styles=(PAGE / "report.css").read_text(encoding="utf-8"),
        import_map=import_map,
        import_map_hash=_base64(sha256(import_map.encode()).digest()),
        parts="\n".join(sorted(each.result() for each in packed)),
    ).encode()


def _packed(name: str, text: str) -> str:
    content = _base64(gzip.compress(text.encode(), compresslevel=5, mtime=0))
    return f'<script type="application/gzip" id="part/{name}">{content}</script>'


def _base64(content: bytes) -> str:
    return b64encode(content).decode("ascii")
