"""Exact values of chess endings and of Chomp.

>>> import fourmen
>>> fourmen.probe("8/k1P5/8/1K6/8/8/8/8 w").dtm
7

The functions share one `Tablebase` with the default settings.
"""

from ._answers import Analysis, Category, Metric, Move, Report, Value
from ._chomp import Chomp
from ._native import VERSION, DamagedTableError, MissingTableError
from ._table import Table
from ._tablebase import Tablebase, _shared

__version__ = VERSION

analyse = _shared.analyse
generate = _shared.generate
generate_syzygy = _shared.generate_syzygy
probe = _shared.probe
probe_many = _shared.probe_many
solve = _shared.solve
table = _shared.table

__all__ = [
    "Analysis",
    "Category",
    "Chomp",
    "DamagedTableError",
    "Metric",
    "MissingTableError",
    "Move",
    "Report",
    "Table",
    "Tablebase",
    "Value",
    "analyse",
    "generate",
    "generate_syzygy",
    "probe",
    "probe_many",
    "solve",
    "table",
]
