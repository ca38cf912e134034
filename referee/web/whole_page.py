"""A page that is one file, as a program gets it."""

import os
from html import escape
from pathlib import Path

from referee.formats.writing import saving


class Page(str):
    """The HTML of a page that works offline. A notebook shows it in a frame."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file. A failure leaves an old file as it was."""
        with saving(Path(path)) as file:
            file.write(self._content())

    @property
    def size(self) -> str:
        """How large its file is: `210 kB`."""
        return f"{len(self._content()) / 1000:,.0f} kB"

    def _content(self) -> bytes:
        return self.encode(errors="backslashreplace")  # A page may name a file whose name is not valid text.

    def __repr__(self) -> str:
        return f"<Page of {self.size}>"

    def _repr_html_(self) -> str:
        # In a sandbox, its styles and scripts cannot reach the notebook.
        frame = 'sandbox="allow-scripts" title="referee" style="width:100%;height:44em;border:0"'
        return f'<iframe {frame} srcdoc="{escape(self._content().decode())}"></iframe>'
