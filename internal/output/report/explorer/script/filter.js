// Chooses the failures that pass the search and the menus.

const contradicted = (failure) => failure.replies.some((reply) => reply.against);

// The values of a failure that each menu filters by, under the menu's name in the address.
const menus = {
  model: (f) => [f.model],
  set: (f) => [f.set],
  ability: (f) => f.replies.map((reply) => reply.question.ability),
  type: (f) => f.replies.map((reply) => reply.question.type),
  kind: (f) => f.kinds,
  class: (f) => f.replies.flatMap((reply) => reply.invented ?? []),
  label: (f) => [contradicted(f) ? "contradicted" : "not contradicted"],
};

function searchText(failure) {
  failure.words ??= failure.replies
    .flatMap(({ text, question: q }) => [text, q.id, q.scene, q.image, q.context, q.text, q.choices, q.answers].flat())
    .join("\n").toLowerCase();
  return failure.words;
}

function matching(failures, state) {
  const words = (state.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = Object.keys(menus).filter((name) => state.get(name));
  return failures.filter((f) =>
    chosen.every((name) => menus[name](f).includes(state.get(name))) && words.every((word) => searchText(f).includes(word)));
}

// offeredBy returns what each menu can choose from. That of labels is of use only where one is contradicted.
function offeredBy(failures) {
  const offered = Object.fromEntries(Object.entries(menus).map(([name, values]) => [name, [...new Set(failures.flatMap(values))].filter(Boolean).sort()]));
  return failures.some(contradicted) ? offered : { ...offered, label: [] };
}

// showFilters sets the controls to a state. A menu also shows a value that no failure has, since it is applied.
function showFilters(offered, state) {
  const [search, words] = [byID("ex-search"), state.get("search") ?? ""];
  if (search.value !== words) search.value = words;
  for (const [name, values] of Object.entries(offered)) {
    const [select, chosen] = [byID(`ex-${name}`), state.get(name) ?? ""];
    const options = [...new Set(["", ...values, chosen])];
    if (options.length !== select.length || !values.includes(chosen)) select.replaceChildren(...options.map((v) => new Option(v || "All", v)));
    select.value = chosen;
    select.parentElement.hidden = options.length === 1;
  }
}
