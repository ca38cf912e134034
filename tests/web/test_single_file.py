"""Bundling ES modules into one script. The tests of the review page run a real bundle."""

import pytest

from referee.web import single_file


@pytest.fixture
def bundle(monkeypatch):
    def bundle(sources):
        monkeypatch.setattr(single_file, "_read", sources.__getitem__)
        return single_file.bundle("page/main.js")

    return bundle


def test_each_module_comes_once_after_those_that_it_imports(bundle):
    script = bundle(
        {
            "page/main.js": 'import {\n  one,\n} from "./one.js";\nimport { two as pair } from "../parts/two.js";\n',
            "page/one.js": 'import { two } from "../parts/two.js";\nexport async function one() {}\n',
            "parts/two.js": "export const { two, three } = {};\nexport class Four {}\nconst hidden = 5;\n",
        }
    )
    modules = [line.partition(" =")[0] for line in script.splitlines() if line.startswith("$modules")]
    assert modules == ['$modules["parts/two.js"]', '$modules["page/one.js"]', '$modules["page/main.js"]']
    assert "return { two, three, Four };" in script and "return { one };" in script
    assert 'const { two: pair } = $modules["parts/two.js"];' in script


@pytest.mark.parametrize(
    "statement",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./one.js";',
        'import { one } from "https://example.org/one.js";',
        'const later = import("./one.js");',
        'const end = "</script>";',
    ],
)
def test_what_would_not_work_the_same_is_refused(bundle, statement):
    with pytest.raises(ValueError, match=r"page/main\.js, line 2"):
        bundle({"page/main.js": f"// A page.\n{statement}\n"})


def test_a_circle_of_imports_is_refused(bundle):
    with pytest.raises(ValueError, match="cycle"):
        bundle({"page/main.js": 'import { a } from "./a.js";\n', "page/a.js": 'import { b } from "./main.js";\n'})
