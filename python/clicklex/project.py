"""Where the dbt project is: inside the package when installed, above it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

PROJECT_FOLDER = _PACKAGE / "dbt" if (_PACKAGE / "dbt").is_dir() else _PACKAGE.parents[1]
# Of the warehouse. The macro `record_status` writes the same number.
FORMAT_VERSION = 3
# Set for the dbt that `clicklex build` starts, so that the plugin does not read the inputs again.
ALREADY_INGESTED = "CLICKLEX_INGESTED"
# Set while dbt makes the tables that Spark's results are copied into. dbt_project.yml reads it.
FOR_COPY = "CLICKLEX_FOR_COPY"
