"""Write a weighted list, or mined rewrites, in the format of another system."""

from clicklex.exports.lists import export_list
from clicklex.exports.result import Export
from clicklex.exports.rewrites import export_rewrites

__all__ = ["Export", "export_list", "export_rewrites"]
