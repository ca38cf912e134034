"""`python -m referee`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the working folder first on the path, where a file beside the logs would pass for a module.
    # Workers inherit the path, and need that folder only if this package is in it.
    if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parent.parent:
        del sys.path[0]

    from referee.cli import main

    main()
