// Joins the controls, the address and the list.

function start() {
  const { questions, failures } = Object.fromEntries(dataOf("ex-failures"));
  for (const reply of failures.flatMap((f) => f.replies)) reply.question = questions[reply.q];
  const offered = offeredBy(failures);
  const show = () => {
    const state = readAddress();
    showFilters(offered, state);
    showList(matching(failures, state), state);
  };

  // choose sets one part of the state. The list then changes, so it starts afresh with nothing open.
  const choose = (name, value, amends) => {
    changeAddress((state) => {
      state.delete("open");
      state.delete("page");
      state.set(name, value);
    }, amends);
    show();
  };
  for (const name of Object.keys(menus)) byID(`ex-${name}`).addEventListener("change", ({ target }) => choose(name, target.value));
  byID("ex-search").addEventListener("input", ({ target }) => choose("search", target.value, readAddress().has("search")));
  byID("ex-previous").addEventListener("click", () => choose("page", pageShown - 1));
  byID("ex-next").addEventListener("click", () => choose("page", pageShown + 1));

  // No element has such an address for its id, so the browser does not scroll to it.
  const reveal = () => addressed() && (document.querySelector("#ex-list [open]") ?? byID("failures")).scrollIntoView();
  addEventListener("hashchange", () => { show(); reveal(); });
  addEventListener("pageshow", ({ persisted }) => {
    showFilters(offered, readAddress()); // by now the browser may have put back what the controls last held
    if (!persisted) reveal();
  });
  document.addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && reveal());
  show();
}
