"""Where the dbt project is: inside the package when installed, above it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

PROJECT_FOLDER = _PACKAGE / "dbt" if (_PACKAGE / "dbt").is_dir() else _PACKAGE.parents[1]
