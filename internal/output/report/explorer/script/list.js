// Shows one page of the failures, as the address says.

const pageSize = 20;

function rowView(failure, open) {
  const { key, replies, kinds, model, set } = failure;
  // A dialogue is known by the turn that failed, and any other group by its original.
  const lead = (replies[0].question.part && replies.find((reply) => reply.is === "wrong")) || replies[0];
  const quoted = (lead.question.part ? [lead] : replies).map((reply) => `“${reply.text.trim().slice(0, 160)}”`);
  const gist = lead.claims ? lead.claims.map((c) => `“${lead.text.slice(c.start, c.end)}”`) : quoted;
  const row = element("details", "", element("summary", "",
    element("span", "ex-title", lead.question.text),
    element("span", "ex-kinds", ...kinds.map((kind) => element("span", "", kind)),
      contradicted(failure) && element("span", "ex-against", "label contradicted")),
    element("span", "ex-gist", gist.join(" · ")),
    element("span", "ex-origin", [model, set].filter(Boolean).join(" · "))));
  const fill = () => row.children.length === 1 && row.append(detailView(failure));
  row.open = open;
  if (open) fill();
  row.addEventListener("toggle", () => {
    const opened = readAddress().getAll("open");
    if (!row.isConnected || opened.includes(key) === row.open) return;
    if (row.open) fill();
    changeAddress((state) => {
      state.delete("open");
      for (const other of row.open ? [...opened, key] : opened.filter((k) => k !== key)) state.append("open", other);
      if (pageShown > 1) state.set("page", pageShown);
    });
  });
  return row;
}

let pageShown = 1;

// showList shows the page that the state names, or else the one that holds its first open failure.
function showList(matches, state) {
  const opened = state.getAll("open");
  const wanted = parseInt(state.get("page"), 10) || 1 + Math.floor(matches.findIndex((f) => opened.includes(f.key)) / pageSize);
  pageShown = clamp(wanted, 1, Math.ceil(matches.length / pageSize));
  const first = (pageShown - 1) * pageSize;
  const page = matches.slice(first, first + pageSize);
  const count = (n) => n.toLocaleString("en");
  const total = `${count(matches.length)} ${matches.length === 1 ? "failure" : "failures"}`;
  const doubted = matches.filter(contradicted).length;
  byID("ex-list").replaceChildren(...page.map((f) => rowView(f, opened.includes(f.key))));
  byID("ex-count").textContent = page.length ? `${count(first + 1)}–${count(first + page.length)} of ${total}` : "No failure matches.";
  byID("ex-doubted").textContent = doubted ? `The annotation contradicts the label of ${count(doubted)}.` : "";
  byID("ex-previous").disabled = first === 0;
  byID("ex-next").disabled = first + pageSize >= matches.length;
}
