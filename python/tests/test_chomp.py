import pytest

from fourmen import Chomp


def test_the_known_bites():
    assert (Chomp("3x3").outcome(), Chomp("3x3").winning_bites()) == ("N", [(2, 2)])
    assert Chomp("8x10").winning_bites() == [(4, 9), (5, 6)]
    assert (Chomp([5, 4]).outcome(), Chomp([5, 4]).winning_bites()) == ("P", [])
    assert Chomp("2x2x2").winning_bites() == [(2, 2, 2)]


def test_a_hook_is_two_heaps_of_nim():
    game = Chomp("6x6")
    for row in range(6):
        for column in range(6):
            hook = [row + 1] + [1] * column
            assert game.grundy(hook) == row ^ column
            assert game.outcome(hook) == "NP"[row == column]


def test_other_rules_reach_the_solver():
    assert [Chomp("1x2", misere=misere).outcome() for misere in [False, True]] == ["N", "P"]
    assert Chomp("2x2", poison=(2, 2)).winning_bites() != Chomp("2x2").winning_bites()
    game = Chomp("3x4", partisan=True)
    assert game.winning_bites(player="left") != game.winning_bites(player="right")


def test_bad_input_is_an_exception_with_its_cause():
    with pytest.raises(ValueError, match="rows must not grow"):
        Chomp([2, 3])
    with pytest.raises(ValueError, match="inside"):
        Chomp("3x3").outcome("4x4")
    with pytest.raises(ValueError, match="'left' or 'right'"):
        Chomp("3x3").winning_bites(player="up")
    with pytest.raises(MemoryError):
        Chomp("14x14", memory=1000).outcome()
