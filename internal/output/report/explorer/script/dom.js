// Makes and finds elements. Users' text enters the page only as text nodes.

// element makes an element of the given children, and leaves out those that are empty.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const byID = (id) => document.getElementById(id);

const parsed = new Map();

// dataOf returns, as a map, the JSON object that an element holds. It is parsed when first needed.
function dataOf(id) {
  if (!parsed.has(id)) parsed.set(id, new Map(Object.entries(JSON.parse(byID(id).textContent))));
  return parsed.get(id);
}
