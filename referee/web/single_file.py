"""Puts a page, its styles and its ES modules into one HTML file, which works offline.

A file cannot import from itself without an import map, and Safari has none before 16.4. So the modules are bundled:
each becomes a function that is run once, after those that it imports, and returns its exports. That is faithful only
for named imports and constant exports with no circle among them, and anything else is refused.
"""

import posixpath
import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import NamedTuple

import jinja2

_IMPORT = re.compile(r'^import \{(?P<names>[\w\s,$]*)\} from "(?P<path>\.[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (?=(?:const|class|function|async function) (?P<name>[\w$]+)|const \{(?P<names>[\w\s,$]*)\})", re.MULTILINE
)
_CANNOT_BE_BUNDLED = re.compile(r"^(?:import|export)\b|\bimport(?:\(|\.meta)|</script|<!--", re.MULTILINE)
"""Other imports and exports; and what would end the script early, or hide its end, in HTML."""


class _Module(NamedTuple):
    imports: list[str]
    code: str


def single_file(template: str, *, script: str, styles: Sequence[str], data: object) -> str:
    """Fill a Jinja template with the `data`, the `style` sheets, and the `script` with all that it imports.

    Paths are from `referee/web`.
    """
    environment = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    as_it_is = environment.filters["safe"]
    style = "\n".join(map(_read, styles))
    page = environment.from_string(_read(template))
    return page.render(data=data, style=as_it_is(style), script=as_it_is(bundle(script)))


def bundle(main: str) -> str:
    """One script that does what this module does. Raises `ValueError` if there could be a difference."""
    modules: dict[str, _Module] = {}
    waiting = [main]
    while waiting:
        path = waiting.pop()
        if path not in modules:
            modules[path] = _as_function(path, _read(path))
            waiting += modules[path].imports
    order = TopologicalSorter({path: module.imports for path, module in modules.items()}).static_order()
    return "\n".join(["const $modules = {};", *(modules[path].code for path in order)])


def _as_function(path: str, source: str) -> _Module:
    imports: list[str] = []
    exports: list[str] = []

    def take_import(statement: re.Match[str]) -> str:
        imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(path), statement["path"])))
        names = re.sub(r"\s+as\s+", ": ", statement["names"])
        return f'const {{{names}}} = $modules["{imports[-1]}"];'

    def take_export(keyword: re.Match[str]) -> str:
        exports.append(keyword["name"] or keyword["names"].strip().removesuffix(","))
        return ""

    body = _EXPORT.sub(take_export, _IMPORT.sub(take_import, source))
    if fault := _CANNOT_BE_BUNDLED.search(body):
        line = body.count("\n", 0, fault.start()) + 1
        raise ValueError(f'{path}, line {line}: this "{fault[0]}" cannot be put into a single file')
    return _Module(imports, f'$modules["{path}"] = (() => {{\n{body}return {{ {", ".join(exports)} }};\n}})();')


def _read(path: str) -> str:
    return files("referee.web").joinpath(path).read_text("utf-8")
