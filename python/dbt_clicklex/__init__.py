"""Lets clicklex's macros call its readers, as `modules.clicklex(...)`, whatever the profile.

dbt imports every installed module whose name starts with `dbt_`, in every project. So this one
imports nothing of clicklex until a macro asks for it.
"""

from typing import Any

from dbt.context import base
from dbt.plugins.manager import dbtPlugin

_dbts_modules = base.get_context_modules


def _call(*arguments: Any) -> dict[str, Any]:
    from clicklex.bridge.calls import call

    return call(*arguments)


def offer_to_macros() -> None:
    """Add to Jinja's `modules`. dbt has no hook for that, which is one reason that it is pinned."""
    base.get_context_modules = lambda: {**_dbts_modules(), "clicklex": _call}  # type: ignore[dict-item]


class ClicklexPlugin(dbtPlugin):
    def initialize(self) -> None:
        offer_to_macros()


plugins = [ClicklexPlugin]
