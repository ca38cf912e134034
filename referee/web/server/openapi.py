"""The API's description, made from its routes and their types."""

import inspect
from collections.abc import Sequence
from typing import Any, get_args

import msgspec

import referee
from referee.events import Kept
from referee.web.server.messages import Problem
from referee.web.server.routing import JSON, Endpoint

_REFUSALS = {
    "400": "The request, or the log or event in it, cannot be read or is not allowed.",
    "401": "There is no key, or it is not this server's.",
    "403": "The key may not do this, or the Host or the Origin is foreign.",
    "404": "There is no such table or game.",
    "409": "The table is not at the move, the game or the question that was expected. Nothing was recorded.",
    "413": "The body is over the limit.",
    "422": "The event would make the log impossible.",
    "503": "A limit on what is done at once is reached, or the table's file cannot be used.",
}
_PARAMETERS = {
    "table": {"name": "table", "in": "path", "required": True, "schema": {"type": "string"}},
    "game": {
        "name": "game",
        "in": "query",
        "description": "By default the one in hand.",
        "schema": {"type": "integer"},
    },
    "entry": {"name": "entry", "in": "query", "required": True, "schema": {"type": "string"}},
    "place": {"name": "place", "in": "query", "required": True, "schema": {"type": "integer"}},
}
_SUPPLIED = [
    {"name": name, "in": "query", "description": f"{what}, for a log whose header does not say.", "schema": schema}
    for name, what, schema in (
        ("game", "The game", {"type": "string"}),
        ("players", "The players, clockwise and with commas between", {"type": "string"}),
        ("kept", "How far to trust it", {"enum": list(get_args(Kept))}),
    )
]
_LOG = {"description": "One game, in any format that referee reads.", "content": {"*/*": {}}}


def described(endpoints: Sequence[Endpoint]) -> dict[str, Any]:
    kinds = [Problem, *(kind for one in endpoints for kind in (one.gives, one.takes.get("body", bytes)))]
    schemas, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(kinds, schemas, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint, schema_of)
    problem = {JSON: {"schema": schema_of[Problem]}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "referee", "version": referee.__version__},
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": {status: {"description": why, "content": problem} for status, why in _REFUSALS.items()},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint, schema_of: dict[Any, Any]) -> dict[str, Any]:
    takes, (summary, _, more) = endpoint.takes, (inspect.getdoc(endpoint.handler) or "").partition("\n\n")
    reply = {"description": summary, "content": {endpoint.media: {"schema": schema_of[endpoint.gives]}}}
    changes_a_table = "body" in takes and "table" in takes
    applies = {"404": "table" in takes, "409": changes_a_table, "413": "body" in takes, "422": changes_a_table}
    refusals = {code: {"$ref": f"#/components/responses/{code}"} for code in _REFUSALS if applies.get(code, True)}
    parameters = [_PARAMETERS[name] for name in takes if name in _PARAMETERS]
    if "supplied" in takes:
        parameters += _SUPPLIED
    operation = {
        "operationId": endpoint.handler.__name__,
        "summary": summary,
        "description": f"{more} It needs {endpoint.who}.".strip(),
        "parameters": parameters,
        "responses": {str(endpoint.status.value): reply, **refusals},
    }
    if kind := takes.get("body"):
        body = _LOG if kind is bytes else {"content": {JSON: {"schema": schema_of[kind]}}}
        operation["requestBody"] = {"required": True, **body}
    return operation
