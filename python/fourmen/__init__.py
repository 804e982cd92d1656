"""Exact values of chess endings and of Chomp.

>>> import fourmen
>>> fourmen.probe("8/k1P5/8/1K6/8/8/8/8 w").dtm
7

The functions share one `Tablebase` with the default settings.
"""

from ._answers import Analysis, Category, Metric, Move, Outlook, Report, Value
from ._chomp import Chomp
from ._jobs import Filter
from ._native import VERSION, DamagedTableError, MissingTableError
from ._reports import Explanation, Finds, Line, Review, Study
from ._table import Table
from ._tablebase import Tablebase, _shared

__version__ = VERSION

analyse = _shared.analyse
dataset = _shared.dataset
generate = _shared.generate
generate_syzygy = _shared.generate_syzygy
line = _shared.line
mine = _shared.mine
pick = _shared.pick
probe = _shared.probe
probe_many = _shared.probe_many
review = _shared.review
solve = _shared.solve
square_map = _shared.square_map
study = _shared.study
table = _shared.table
why = _shared.why

__all__ = [
    "Analysis",
    "Category",
    "Chomp",
    "DamagedTableError",
    "Explanation",
    "Filter",
    "Finds",
    "Line",
    "Metric",
    "MissingTableError",
    "Move",
    "Outlook",
    "Report",
    "Review",
    "Study",
    "Table",
    "Tablebase",
    "Value",
    "analyse",
    "dataset",
    "generate",
    "generate_syzygy",
    "line",
    "mine",
    "pick",
    "probe",
    "probe_many",
    "review",
    "solve",
    "square_map",
    "study",
    "table",
    "why",
]
