"""Directives that run the command when the docs are built, so that what they show is what it prints."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from referee.families import families_for
from referee.model.presets import PRESETS

EXAMPLES = Path(__file__).parents[2] / "examples"
WIDTH = 96


class Run(SphinxDirective):
    """Each line is a `referee` command. `exits` is the code that the last must end with, `lines` a slice
    of its output, and `input` what is typed, with ` / ` between the lines."""

    has_content = True
    option_spec: ClassVar = {"exits": int, "lines": directives.unchanged, "input": directives.unchanged}

    def run(self):
        shown, typed = [], self.options.get("input", "").replace(" / ", "\n") + "\n"
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(EXAMPLES, Path(folder, "examples"))
            for command in self.content:
                done = subprocess.run(
                    [sys.executable, "-m", *shlex.split(command)],
                    cwd=folder,
                    input=typed,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    env=os.environ | {"COLUMNS": str(WIDTH), "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
                )
                last = command == self.content[-1]
                if done.returncode != (self.options.get("exits", 0) if last else 0):
                    raise self.error(f"`{command}` exited with {done.returncode}:\n{done.stdout}")
                output = done.stdout.splitlines()
                shown += [f"$ {command}", *(self._excerpt(output) if last else output)]
        return [nodes.literal_block("", "\n".join(shown), language="text")]

    def _excerpt(self, output):
        start, _, stop = self.options.get("lines", ":").partition(":")
        return ["..."] * bool(start) + output[int(start or 0) : int(stop) if stop else None] + ["..."] * bool(stop)


class RulesInForce(SphinxDirective):
    """The rules of a preset, as the package itself words them."""

    required_arguments = 1

    def run(self):
        preset = PRESETS[self.arguments[0]]
        sentences = ["For {} to {} players.".format(*preset.usual_players), *families_for(preset)[0].describe(preset)]
        return [nodes.bullet_list("", *(nodes.list_item("", nodes.paragraph(text=text)) for text in sentences))]


def setup(app):
    app.add_directive("run", Run)
    app.add_directive("rules", RulesInForce)
    return {"parallel_read_safe": True}
