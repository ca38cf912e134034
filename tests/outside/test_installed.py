"""The wheel has the files that are not Python."""

import subprocess
import sys
import urllib.request
from importlib.resources import files


def test_it_says_that_it_is_typed():
    assert (files("referee") / "py.typed").is_file()


def test_the_server_has_its_pages(tmp_path):
    command = [sys.executable, "-m", "referee", "serve", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"main.js" in direct.open(server.stdout.readline().strip()).read()
        finally:
            server.terminate()


def test_importing_it_loads_next_to_nothing():
    program = "import sys, referee; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert [name for name in loaded if name.startswith(("referee.", "rich", "numpy", "z3", "pandas"))] == []
