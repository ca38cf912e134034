import sys
from pathlib import Path

import referee

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "docs" / "_ext"))

project = "referee"
release = referee.__version__
copyright = "2026, the referee maintainers"

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.doctest", "live_output"]
exclude_patterns = ["_build"]
html_theme = "furo"
highlight_language = "text"
default_role = "code"
smartquotes = False
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"

# Doctests run in a scratch folder that has a copy of the examples.
doctest_global_setup = f"""
import os, shutil, tempfile
import referee
_scratch = tempfile.TemporaryDirectory()
os.chdir(_scratch.name)
shutil.copytree({str(ROOT / "examples")!r}, "examples")
"""
doctest_global_cleanup = f"os.chdir({str(ROOT)!r}); _scratch.cleanup()"
