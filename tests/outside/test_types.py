"""What a type checker says of a program that uses the package."""

import re
import subprocess
import sys

PROGRAM = """
import referee
from referee.events import Ask
from referee.validators import Asking, Validator

header = referee.Header("authors", ["Ann", "Ben", "Cat"], kept="by-hand")
log = referee.Log(header, [Ask("Ann", "Ben", "AS", got=True)])
rule = Validator("no-aces", Asking, lambda hands, ask: False)
report = referee.audit(log[:1], validators=[rule])
found, doubt = report.infractions[0], report.doubts[0]
first: referee.events.Event = log[0]
chips: int = referee.ledger([log], since="2026-01-01").chips["Ann"] + referee.season([log]).ledger.chips["Ben"]
referee.review(log, viewer="Ann").save("page.html")
referee.Table.create(None, "authors", ["Ann", "Ben"], dealer="Ann", rules={"deal": 5}, kept="by-hand")
print(found.kind == "withheld-card", found.kind == rule.kind, doubt.kind == rule.kind, found.kind.upper())

print(found.kind == "witheld-card")  # comparison-overlap
print(doubt.kind == "witheld-card")  # comparison-overlap
referee.read("game.txt", kept="byhand")  # arg-type
referee.Header("authors", ["Ann", "Ben"], kept="byhand")  # arg-type
referee.ledger([log], kept="byhand")  # arg-type
referee.Table.create(None, "authors", ["Ann", "Ben"], kept="byhand")  # arg-type
referee.Table.create(None, "authors", ["Ann", "Ben"], delaer="Ann")  # call-arg
referee.audti(log)  # attr-defined
"""

# These libraries are in none of the public signatures, and reading them would take most of the time.
SETTINGS = """
[mypy]
strict = True
cache_dir = /dev/null

[mypy-numpy.*,rich.*,jinja2.*,openpyxl.*,distributed.*,chardet.*,portalocker.*,typer.*]
follow_imports = skip
follow_imports_for_stubs = True
"""


def test_mypy_rejects_each_typo_and_nothing_else(tmp_path):
    """A line that must be rejected has the error's code in its comment."""
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy", "program.py"]
    said = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
    errors = {int(line): code for line, code in re.findall(r"^program.py:(\d+): error: .*\[(.*)\]$", said, re.M)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert errors == {number: line.partition("  # ")[2] for number, line in lines if "  # " in line}, said
