"""The notebook in examples/ runs. Its cells are plain Python, so that takes no Jupyter."""

import ast
import json
from pathlib import Path

import matplotlib

NOTEBOOK = Path(__file__).parents[2] / "examples" / "season.ipynb"


def run_cell(source, names):
    """Returns what a notebook would show: the value of the last line, if that is an expression."""
    cell = ast.parse(source)
    last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, NOTEBOOK.name, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), NOTEBOOK.name, "eval"), names)


def test_it_audits_a_season_and_plots_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")
    cells, names = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"], {}
    shown = [run_cell("".join(cell["source"]), names) for cell in cells if cell["cell_type"] == "code"]
    html = "".join(value._repr_html_() for value in shown if hasattr(value, "_repr_html_"))
    assert "Standings, after 12 games" in html and "Proven at line" in html

    ledger = names["season"].ledger
    assert {line.get_label(): line.get_ydata()[-1] for line in names["chips_chart"].get_lines()} == ledger.chips
    offences = sum(kinds.total() for kinds in ledger.offences.values())
    assert sum(bar.get_height() for bar in names["offences_chart"].patches) == offences > 0
