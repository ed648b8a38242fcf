"""YAML as a tree of nodes: every value stays text and knows its line."""

from pathlib import Path

import yaml

from clicklex.errors import FileError
from clicklex.formats.text import TextFile

YAML_SUFFIXES = frozenset({".yml", ".yaml"})


def read_yaml(path: Path) -> yaml.Node | None:
    """The root of a YAML file. No value is typed, so the films No and 1917 stay as spelled."""
    try:
        root: yaml.Node | None = yaml.compose(TextFile(path).text(), Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise FileError(path, f"is not valid YAML ({error.problem})", line) from error
    except yaml.YAMLError as error:
        raise FileError(path, f"is not valid YAML ({str(error).splitlines()[0]})") from error
    except RecursionError as error:
        raise FileError(path, "is nested too deeply") from error
    return root


def fields(node: yaml.Node | None) -> dict[str, yaml.Node]:
    """A mapping's values by key, or nothing for any other node."""
    if not isinstance(node, yaml.MappingNode):
        return {}
    return {key.value: value for key, value in node.value if isinstance(key, yaml.ScalarNode)}


def items(node: yaml.Node | None) -> list[yaml.Node]:
    """A sequence's items, or nothing for any other node."""
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []
