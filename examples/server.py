"""A small game server that has `referee.Table` check every move.

    python examples/server.py game.jsonl Ann Ben Cat
    curl -d 'Ann asks Ben for AS: no' http://127.0.0.1:8000/moves
    curl http://127.0.0.1:8000/legal
    curl http://127.0.0.1:8000/report

Stop it at any moment and start it again: every move that it answered is in the file.
"""

import argparse
import json
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import referee

LONGEST_MOVE = 1000


class Handler(BaseHTTPRequestHandler):
    def __init__(self, table: referee.Table, *args: Any) -> None:
        self.table = table
        super().__init__(*args)

    def do_GET(self) -> None:
        if self.path == "/report":
            self.reply(HTTPStatus.OK, self.table.report().to_dict())
        elif self.path == "/legal":
            self.reply(HTTPStatus.OK, [move.text for move in self.table.legal()])
        else:
            self.reply(HTTPStatus.NOT_FOUND, {"error": "try /report or /legal"})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/moves" or not length.isdecimal() or int(length) > LONGEST_MOVE:
            self.reply(HTTPStatus.BAD_REQUEST, {"error": "post one move to /moves"})
            return
        try:
            news = self.table.record(self.rfile.read(int(length)).decode(errors="replace"))
        except referee.ClashError as error:
            self.reply(HTTPStatus.CONFLICT, {"error": error.cause, "lines": error.lines})
        except referee.LogError as error:
            self.reply(HTTPStatus.BAD_REQUEST, {"error": error.cause})
        else:
            proven = [infraction.to_dict() for infraction in news]
            self.reply(HTTPStatus.OK, {"move": news.move, "proven": proven, "chips": news.chips})

    def reply(self, status: HTTPStatus, body: object) -> None:
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve one game of Authors.")
    parser.add_argument("file", type=Path)
    parser.add_argument("players", nargs="*", help="for a new file, clockwise, with the dealer last")
    parser.add_argument("--port", type=int, default=8000)
    args = parser.parse_args()
    # Every client sees the replies, so the table is to prove only what is public.
    if args.file.exists():
        table = referee.Table.open(args.file, public=True)
    elif args.players:
        table = referee.Table.create(args.file, "authors", args.players, dealer=args.players[-1], public=True)
    else:
        parser.error("a new game needs its players")
    with table, ThreadingHTTPServer(("127.0.0.1", args.port), partial(Handler, table)) as server:
        print(*table.notices, f"Listening on port {server.server_port}", sep="\n", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
