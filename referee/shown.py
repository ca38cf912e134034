"""How a result shows itself in `print` and in a notebook."""


class Shown:
    """A result whose `str()` is what its command prints, and which a notebook shows as HTML.

    Python asks the value itself for these, but laying a value out takes the layers above it. So this is the one
    import that points the wrong way, and it waits until somebody looks.
    """

    __slots__ = ()

    def __str__(self) -> str:
        from referee.display.results import text_of

        return text_of(self)

    def _repr_html_(self) -> str:
        from referee.display.results import html_of

        return html_of(self)
