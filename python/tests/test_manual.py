import doctest
from pathlib import Path

import fourmen


def test_the_examples_give_what_they_show():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    for failed, attempted in [doctest.testfile(str(page), module_relative=False), doctest.testmod(fourmen)]:
        assert attempted and not failed
