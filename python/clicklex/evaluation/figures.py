"""The style of every chart, and how one is saved."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from clicklex.files import write_whole

STYLE: dict[Any, Any] = {
    # A list may be called "$5 or $10".
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "0.92",
    "legend.frameon": False,
}


@contextmanager
def saved_figure(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A figure to draw on, which is then saved. The suffix of `path` sets the format."""
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        # A name in a script that the font lacks is still right in the tables, and in an SVG.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield (figure := Figure(figsize=(width, height), layout="constrained"))
        figure.savefig(image := BytesIO(), format=path.suffix.removeprefix("."), dpi=100)
    write_whole(path, image.getvalue())
