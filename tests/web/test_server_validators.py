"""`referee serve --validators`."""

import json

from support.helpers import EXAMPLES, text_of
from support.serving import Server

PESTERING = "Ann asks Ben for KS: yes", "Ann asks Ben for QS: yes", "Ann asks Ben for JS: no"


def test_the_servers_rules_judge_new_tables_and_audits_and_no_request_can_name_a_file(tmp_path):
    with Server(tmp_path / "tables") as server:
        old = server.table(dealer="Cat", kept="complete")
        for entry in PESTERING:
            old.move(entry)
    (other := tmp_path / "other.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")

    with Server(tmp_path / "tables", "--validators", EXAMPLES / "house_rules.py") as server:
        table = server.table(dealer="Cat", kept="complete")
        for entry in PESTERING:
            table.move(entry)
        assert "three times running" in json.dumps(table.get())
        assert "three times running" not in json.dumps(server.get(f"{old.path}/view"))
        assert "pestering" in " ".join(server.get(table.path)["rules"])

        log = text_of(" / ".join(PESTERING), kept="complete", validators=str(other))
        assert [found["kind"] for found in server.post("/audit", log)["infractions"]] == ["pestering"]
        server.send("POST", f"/api/audit?validators={other}", log)
        new = {"game": "authors", "players": ["Ann", "Ben"], "validators": str(other)}
        assert server.send("POST", "/api/tables", new).status == 400
        assert not (tmp_path / "ran").exists()

        server.kill()
        server.start()
        assert "three times running" in json.dumps(table.get())
