"""A designer's units and weapons as CSV, XLSX and TOML files."""

from .reading import Imported, import_file, import_roster, load_roster
from .writing import FORMATS, export_roster, template

__all__ = [
    "FORMATS",
    "Imported",
    "export_roster",
    "import_file",
    "import_roster",
    "load_roster",
    "template",
]
