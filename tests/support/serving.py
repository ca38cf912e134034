"""A real `referee serve` on loopback, and a client that holds each reply to the API's own description."""

import http.client
import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import cached_property
from typing import NamedTuple

import jsonschema
import msgspec
import psutil

import referee

TWO_RANKS = {"ranks": ["A", "K"]}


class Reply(NamedTuple):
    status: int
    body: object
    headers: http.client.HTTPMessage


class Server:
    """In its process, `limits` replace those of `referee.limits`, and the `prelude` is run first."""

    def __init__(self, folder, *options, prelude="pass", **limits):
        self.folder, self.port, self.answered = folder, 0, set()
        self._options, self._errors = options, folder.with_name(f"{folder.name}.stderr")
        self._prelude = f"import referee.limits; vars(referee.limits).update({limits}); {prelude}"
        self.start()

    def start(self):
        """Again, it takes the port that it had."""
        heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # Also in the background.
        program = f"{heeding}; {self._prelude}; import referee.cli; referee.cli.main()"
        command = [sys.executable, "-P", "-c", program, "serve", self.folder, "--port", str(self.port), *self._options]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8")
        self.link = self.process.stdout.readline().strip()
        found = re.fullmatch(r"(http://127\.0\.0\.1:(\d+))/\?key=(\w+)", self.link)
        assert found, self.errors
        self.address, self.port, self.key = found[1], int(found[2]), found[3]

    def kill(self):
        """Returns the rest of what it printed."""
        self.process.kill()
        return "" if self.process.stdout.closed else self._rest()

    def _rest(self):
        self.process.wait()
        with self.process.stdout as output:
            return output.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.errors, self.errors

    @property
    def errors(self):
        return self._errors.read_text("utf-8")

    def file_of(self, table):
        return next(self.folder.glob(f"*-{table}.jsonl"))

    # Requests

    @contextmanager
    def response(self, method, path, body=None, key=..., headers=None):
        key = self.key if key is ... else key
        headers = ({"Authorization": f"Bearer {key}"} if key else {}) | (headers or {})
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
            with connection.getresponse() as response:
                yield response

    def send(self, method, path, body=None, key=..., headers=None):
        with self.response(method, path, body, key, headers) as response:
            media, text = response.headers.get_content_type(), response.read().decode()
        reply = Reply(response.status, json.loads(text) if media == "application/json" else text, response.headers)
        self._check(method, path, body, reply.status, media, reply.body)
        return reply

    def get(self, path, key=...):
        return _accepted(self.send("GET", f"/api{path}", key=key))

    def post(self, path, body, key=...):
        return _accepted(self.send("POST", f"/api{path}", body, key))

    @contextmanager
    def stream(self, table, key=...):
        """The views that come."""
        path = f"/api/tables/{table}/stream"

        def views(response):
            for line in response:
                if line.startswith(b"data: "):
                    self._check(
                        "GET", path, None, 200, response.headers.get_content_type(), view := json.loads(line[6:])
                    )
                    yield view

        with self.response("GET", path, key=key) as response:
            assert response.status == 200
            yield views(response)

    def table(self, game="authors", players=("Ann", "Ben", "Cat"), **choices):
        return Seats(self, self.post("/tables", {"game": game, "players": list(players), **choices})["id"])

    # The description

    @cached_property
    def description(self):
        with self.response("GET", "/api/openapi.json") as response:
            return json.load(response)

    def _check(self, method, path, sent, status, media, body):
        paths, method = self.description["paths"], method.lower()
        route = re.sub(r"(?<=/api/tables/)[^/]+", "{table}", path.partition("?")[0])
        if operation := paths.get(route, {}).get(method):
            described = operation["responses"][str(status)]
            if "$ref" in described:
                described = self.description["components"]["responses"][str(status)]
            self._validate(body, described["content"][media])
            if status < 300 and isinstance(sent, dict):
                self._validate(sent, operation["requestBody"]["content"]["application/json"])
            if status < 300:
                self.answered.add((method, route))

    def _validate(self, value, content):
        schema = content["schema"] | {"components": self.description["components"]}
        jsonschema.Draft202012Validator(schema).validate(value)


class Seats:
    """One table of a server. `keys` has each person's, the onlookers' under None, and the host's under "host"."""

    def __init__(self, server, table):
        self.server, self.id, self.path = server, table, f"/tables/{table}"
        self.keys = {link["player"]: link["key"] for link in server.get(f"{self.path}/links")} | {"host": server.key}

    def get(self, route="view", who="host"):
        return self.server.get(f"{self.path}/{route}", self.keys[who])

    def send(self, route, body=None, who="host"):
        return self.server.send("POST" if body else "GET", f"/api{self.path}/{route}", body, self.keys[who])

    def attempt(self, entry, who="host", **more):
        return self.send("moves", {"move": self.get()["next"], "entry": entry, **more}, who)

    def move(self, entry, who="host", **more):
        return _accepted(self.attempt(entry, who, **more))

    def link(self, who="host"):
        return (
            f"{self.server.link}#table/{self.id}" if who == "host" else f"{self.server.address}/?key={self.keys[who]}"
        )


def _accepted(reply):
    assert reply.status < 300, reply.body
    return reply.body


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "spawn_main" in str(child.cmdline())]


def stack_the_deck(folder, table, log, **dealing):
    """Write the start of a dealt game into the folder, as a server would have, for the next one to take up."""
    header = msgspec.structs.replace(log.header, meta={"served": {"table": table, "dealt": {"pace": 0, **dealing}}})
    folder.mkdir(exist_ok=True)
    referee.write(referee.Log(header, log.events), folder / f"2026-03-06-{header.game}-{table}.jsonl")
