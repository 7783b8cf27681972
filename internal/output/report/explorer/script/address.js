// Keeps the list's state in the page's address, as in #failures?model=ours&class=chair&page=2&open=KEY.
// The address is the only record of that state, so a link, a reload and Back all show the same list.

const addressStart = "#failures?";
const addressed = () => location.hash.startsWith(addressStart);
const readAddress = () => new URLSearchParams(addressed() ? location.hash.slice(addressStart.length) : "");
const addressOf = (state) => addressStart + state;

// changeAddress applies an edit to the state. It makes a step of the history, unless it amends the last one.
function changeAddress(edit, amends = false) {
  const state = readAddress();
  edit(state);
  for (const [name, value] of [...state]) if (!value) state.delete(name);
  history[amends ? "replaceState" : "pushState"](null, "", addressOf(state));
}
