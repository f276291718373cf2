import pytest

from mazegame.formats.python_errors import options_as_arguments


@pytest.mark.parametrize(
    ("cure", "said"),
    [
        ("Give --exit ROW,COL, counted from 0.", "Give exit=(row, col), counted from 0."),
        ("Give --legend wall=0 if 0 is wall.", "Give legend='wall=0' if 0 is wall."),
        ('--legend "wall=-- open=\'" or --invert.', 'legend="wall=-- open=\'" or invert=True.'),
        ("--legend 'exit=$', --legend open=x", "legend='exit=$', legend='open=x'"),
        ("--doors goes with --rule doors, not fork", "doors goes with rule='doors', not fork"),
        ("Write it like --compass 3.", "Write it like compass=3."),
        ("Draw +--+ or o--o.", "Draw +--+ or o--o."),
    ],
)
def test_an_option_becomes_an_argument(cure, said):
    assert options_as_arguments(cure) == said
