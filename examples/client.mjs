// A game server in JavaScript has its game refereed. Start `referee serve`, and give this the link that it prints:
//
//     node examples/client.mjs 'http://127.0.0.1:8052/?key=…'

const link = new URL(process.argv[2]);

async function call(path, body) {
  const response = await fetch(`${link.origin}/api${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${link.searchParams.get("key")}` },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

const { id } = await call("/tables", { game: "authors", players: ["Ann", "Ben", "Cat"] });
const entries = [
  { event: "ask", player: "Ann", target: "Ben", for: "AS", got: [] },
  "Ben asks Cat for KS: no",
  "Cat asks Ben for the ace of spades: yes",
];
for (const [before, entry] of entries.entries()) {
  // A move carries its number, so it is safe to send it again if no reply comes.
  const view = await call(`/tables/${id}/moves`, { move: before + 1, entry });
  console.log(view.moves.at(-1).text, ...view.fines);
}

const report = await call(`/tables/${id}/report`);
for (const [player, chips] of Object.entries(report.chips)) console.log(`${player}: ${chips}`);
