"""The `referee` command. All printing is here, and nothing else."""

import gc
import os
import sys

from referee import progress_line
from referee.cli.exits import drop_unwritten_output, exit_code_of, stand_in_for_closed_streams


def main() -> None:
    stand_in_for_closed_streams()
    gc.set_threshold(50_000)  # At the usual rate, looking for cycles takes much of a long command's time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are small, and more threads only wait on them.
    code = exit_code_of(_run)
    drop_unwritten_output()
    sys.exit(code)


def _run() -> None:
    with progress_line.shown():
        from referee.cli.app import run  # Loading it takes long enough to be interrupted, and may fail.

        run()
