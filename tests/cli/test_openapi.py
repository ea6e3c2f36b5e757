"""openapi.json against the standard's own schema, and every route's real replies against openapi.json."""

import copy
import json
import pathlib
import re
import unittest
import urllib.parse

from serving import ServerCase, of
from support import SOURCE, main, table

try:
    import jsonschema
except ImportError:
    jsonschema = None

STANDARD = pathlib.Path("/usr/share/openapi-specification/schemas/v3.0/schema.json")
DESCRIPTION = json.loads((SOURCE / "src/server/openapi.json").read_text())
CASE = of((5, 5, 3))
RECORD = {"rows": 1, "cols": 3, "mines": 1}
GOOD = [
    *([f"/{route}?{of(case)}"] for route in ("lookup", "solve", "sample", "count") for case in ((5, 5, 3), (5, 5, 20))),
    ["/lookup", [[1, 1, 0], [5, 5, 20]]], ["/lookup?format=verdicts", [[1, 1, 0]]], [f"/solve?{CASE}&click=2,2"],
    [f"/sample?{CASE}&click=2,2&seed=7"], [f"/count?{of((3, 3, 'all'))}&click=2,2&first_click=zero"],
    [f"/count?{CASE}&click=all"], [f"/count?{of((16, 31, 99))}&optional=true"],
    *(["/judge", RECORD | {"board": board, "click_row": 1, "click_col": 1}]
      for board in ("c.*", "x", "c", "..*", "c..", "c*.", None)),
    ["/judge", RECORD | {"board": "c.*", "puzzle": "c*?"}],
    ["/info"], ["/health"], ["/classic-counts.csv"], ["/openapi.json"], ["/"],
]
BAD = [["/lookup"], [f"/lookup?{of((99, 1, 1))}"], ["/lookup", b" " * 4_000_001], ["/solve?" + "&" * 99], ["/sample"],
       [f"/count?{of((16, 31, 99))}"], ["/judge", {}], ["/info?x"], ["/health?x"]]


def plain(node):
    """A part of the description as JSON Schema, which has no `nullable`. An object may have no other keys."""
    if isinstance(node, list):
        return [plain(part) for part in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return plain(DESCRIPTION["components"][kind][name])
    node = {key: plain(value) for key, value in node.items()}
    if node.get("nullable"):
        node["type"] = [node["type"], "null"]
    if "properties" in node:
        node["additionalProperties"] = False
    return node


def operation_of(path, body=None):
    return plain(DESCRIPTION["paths"][path.partition("?")[0]]["get" if body is None else "post"])


def validate(value, schema):
    jsonschema.Draft4Validator(schema).validate(value)


@unittest.skipUnless(jsonschema and STANDARD.exists(), "needs python3-jsonschema and openapi-specification")
class Description(ServerCase):
    def setUp(self):
        super().setUp()
        self.serve(table(12, 4))

    def test_it_is_served_and_follows_the_standard(self):
        self.assertEqual(json.loads(self.server.ask("/openapi.json").body), DESCRIPTION)
        self.assertIn(DESCRIPTION["info"]["version"], self.minebase("--version").out.split())
        standard = json.loads(STANDARD.read_text())
        validate(DESCRIPTION, standard)
        wrong = copy.deepcopy(DESCRIPTION)
        del wrong["components"]["responses"]["Error"]["description"]
        self.assertRaises(jsonschema.ValidationError, validate, wrong, standard)

    def test_every_reply_is_as_described(self):
        for request in GOOD + BAD:
            response = self.server.ask(*request)
            self.assertEqual(response.status == 200, request in GOOD, request[0])
            described = operation_of(*request)["responses"]["200" if request in GOOD else "default"]
            kind = response.getheader("Content-Type").partition(";")[0]
            value = json.loads(response.body) if kind == "application/json" else response.body.decode()
            validate(value, described["content"][kind]["schema"])

    def test_a_path_appended_to_its_server_is_answered(self):
        base = urllib.parse.urljoin(f"{self.server.url}/openapi.json", DESCRIPTION["servers"][0]["url"])
        self.assertEqual(self.server.ask(f"{base}/lookup?{CASE}".removeprefix(self.server.url)).status, 200)

    def test_a_wrong_reply_would_be_noticed(self):
        record = json.loads(self.server.ask(f"/lookup?{CASE}").body)
        schema = operation_of("/lookup")["responses"]["200"]["content"]["application/json"]["schema"]
        for wrong in record | {"more": 1}, record | {"board": None}, record | {"rows": "5"}, RECORD:
            self.assertRaises(jsonschema.ValidationError, validate, wrong, schema)

    def test_the_requests_above_are_as_described_and_use_every_operation_and_parameter(self):
        used = {}
        for path, *body in GOOD:
            operation = operation_of(path, *body)
            names = urllib.parse.parse_qs(path.partition("?")[2])
            used.setdefault(operation["operationId"], set()).update(names)
            if body:
                validate(body[0], operation["requestBody"]["content"]["application/json"]["schema"])
        self.assertEqual(used, {operation["operationId"]: {given["name"] for given in operation.get("parameters", [])}
                                for path in plain(DESCRIPTION["paths"]).values() for operation in path.values()})

    def test_it_and_the_manual_have_every_route_and_code_of_the_source(self):
        routes = set(re.findall(r'\{"(GET|POST)", "(.*?)"', (SOURCE / "src/server/routes.c").read_text()))
        self.assertLess(routes, {(method.upper(), path) for path, methods in DESCRIPTION["paths"].items()
                                 for method in methods})
        errors = re.findall(r'= \{(\d+), "(\w+)"\}', (SOURCE / "src/server/reply.c").read_text())
        self.assertEqual([code for _, code in errors],
                         DESCRIPTION["components"]["schemas"]["Error"]["properties"]["code"]["enum"])
        self.assertEqual(re.findall(r"^\| (\d+) \| `(\w+)` \|", (SOURCE / "docs/server.md").read_text(), re.M), errors)


main()
