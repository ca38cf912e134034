"""`referee serve`: tables, audits and the coach, over HTTP. No rule of any game is here."""
