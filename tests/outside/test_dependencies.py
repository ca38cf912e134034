"""These tests run among the developers' libraries, where an import that is not declared would work all the same."""

import re
import sys
from importlib import metadata
from pathlib import Path

import referee

IMPORT = re.compile(r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?(?:  #.*)?$)", re.MULTILINE)
FROM_EXTRAS = {("testing.py", "hypothesis"), ("verdict/workers.py", "distributed")}


def declared_packages():
    """The top-level names in the libraries that are installed with the wheel, without any extra."""
    libraries = [re.match(r"[\w.-]+", line)[0] for line in metadata.requires("card-referee") if "extra ==" not in line]
    return {file.parts[0].removesuffix(".py") for library in libraries for file in metadata.files(library)}


def test_every_library_that_it_imports_is_declared():
    package, at_hand = Path(referee.__file__).parent, {"referee", *sys.stdlib_module_names, *declared_packages()}
    imports = {
        (module.relative_to(package).as_posix(), found[1] or found[2])
        for module in package.rglob("*.py")
        for found in IMPORT.finditer(module.read_text(encoding="utf-8"))
    }
    assert {(module, name) for module, name in imports if name not in at_hand} == FROM_EXTRAS
