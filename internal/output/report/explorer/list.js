// Filters the failures, and shows one page of them at a time.

const pageSize = 20;
const { questions, failures } = JSON.parse(byID("ex-failures").textContent);
for (const failure of failures) {
  for (const reply of failure.replies) reply.question = questions[reply.q];
}

// Each menu gives the values of a failure that it filters by.
const menus = [
  { select: byID("ex-model"), values: (f) => [f.model] },
  { select: byID("ex-set"), values: (f) => [f.set] },
  { select: byID("ex-type"), values: (f) => f.replies.map((reply) => reply.question.type) },
  { select: byID("ex-kind"), values: (f) => f.kinds },
];
let matches = failures;
let first = 0;

function searchText(failure) {
  failure.words ??= failure.replies
    .flatMap(({ text, question: q }) => [text, q.id, q.scene, q.image, q.context, q.text, q.choices, q.answers].flat())
    .join("\n").toLowerCase();
  return failure.words;
}

function rowView(failure) {
  const { replies, kinds, model, set } = failure;
  // A dialogue is known by the turn that failed, and any other group by its original.
  const lead = (replies[0].question.part && replies.find((reply) => reply.is === "wrong")) || replies[0];
  const quoted = (lead.question.part ? [lead] : replies).map((reply) => `“${reply.text.trim().slice(0, 160)}”`);
  const gist = lead.claims ? lead.claims.map((c) => `“${lead.text.slice(c.start, c.end)}”`) : quoted;
  const row = element("details", "", element("summary", "",
    element("span", "ex-title", lead.question.text),
    element("span", "ex-kinds", ...kinds.map((kind) => element("span", "", kind))),
    element("span", "ex-gist", gist.join(" · ")),
    element("span", "ex-origin", [model, set].filter(Boolean).join(" · "))));
  row.addEventListener("toggle", () => row.append(detailView(failure)), { once: true });
  return row;
}

function showPage(start) {
  first = start;
  const page = matches.slice(first, first + pageSize);
  const count = (n) => n.toLocaleString("en");
  const total = `${count(matches.length)} ${matches.length === 1 ? "failure" : "failures"}`;
  byID("ex-list").replaceChildren(...page.map(rowView));
  byID("ex-count").textContent = page.length ? `${count(first + 1)}–${count(first + page.length)} of ${total}` : "No failure matches.";
  byID("ex-previous").disabled = first === 0;
  byID("ex-next").disabled = first + pageSize >= matches.length;
}

function filter() {
  const words = byID("ex-search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = menus.filter(({ select }) => select.value).map(({ select, values }) => [values, select.value]);
  matches = failures.filter((f) =>
    chosen.every(([values, value]) => values(f).includes(value)) && words.every((word) => searchText(f).includes(word)));
  showPage(0);
}

for (const { select, values } of menus) {
  const names = [...new Set(failures.flatMap(values))].filter(Boolean).sort();
  select.append(new Option("All", ""), ...names.map((name) => new Option(name, name)));
  select.parentElement.hidden = names.length === 0;
  select.addEventListener("change", filter);
}
byID("ex-search").addEventListener("input", filter);
byID("ex-previous").addEventListener("click", () => showPage(first - pageSize));
byID("ex-next").addEventListener("click", () => showPage(first + pageSize));
filter();
