// Builds the inside of an opened failure. Users' text enters the page only as text nodes.

// element makes an element of the given children, and leaves out those that are empty.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const byID = (id) => document.getElementById(id);
let rooms; // parsed when the first failure is opened

// The reasons to highlight an object. Where several hold, the first gives its colour.
const highlights = [
  { title: "Wrongly described", tone: [200, 55, 45], ids: (reply) => (reply.claims ?? []).flatMap((c) => c.objects ?? []) },
  { title: "Asked about", tone: [214, 88, 0], ids: (reply) => reply.question.objects ?? [] },
  { title: "Named in the question", tone: [30, 105, 205], ids: (reply) => reply.question.named ?? [] },
];

// countNames writes objects as "chair × 3, table".
function countNames(objects) {
  const counts = new Map();
  for (const { label } of objects) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].map(([label, n]) => (n > 1 ? `${label} × ${n}` : label)).join(", ");
}

// roomView shows the scene that some replies are about, or returns null if the report lacks it.
function roomView(replies) {
  rooms ??= new Map(Object.entries(JSON.parse(byID("ex-rooms").textContent)));
  const { scene } = replies[0].question;
  const room = rooms.get(scene);
  if (!room || (!room.cloud && !room.objects.length)) return null;
  const tones = new Map(highlights.flatMap(({ tone, ids }) => replies.flatMap(ids).map((id) => [id, tone])).reverse());
  const objects = readObjects(room, tones);
  const caption = element("div", "ex-caption");
  for (const { title, tone } of highlights) {
    const names = countNames(objects.filter((o) => o.tone === tone));
    const swatch = element("i");
    swatch.style.background = paint(tone);
    if (names) caption.append(element("div", "", swatch, `${title}: ${names}`));
  }
  const absent = [...new Set(replies.flatMap((reply) => reply.question.absent ?? []))];
  if (absent.length) caption.append(element("div", "", `Named, but not annotated here: ${absent.join(", ")}`));
  const plan = room.why ? `Floor plan. The points were left out ${room.why}.` : "Floor plan.";
  caption.append(element("div", "", room.cloud ? "Drag or use the arrow keys to turn; + and − zoom." : plan));
  const canvas = element("canvas", room.cloud ? "ex-cloud" : "ex-plan");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${room.cloud ? "3D view" : "Floor plan"} of ${scene}`);
  showRoom(canvas, room, objects);
  return element("div", "ex-room", canvas, caption);
}

// markedText returns a reply's text, with its false claims marked. Claims come in order and may overlap.
function markedText({ text, claims = [] }) {
  const parts = [];
  let done = 0;
  for (const { start, end } of claims) {
    if (end <= done) continue;
    parts.push(text.slice(done, Math.max(start, done)), element("mark", "", text.slice(Math.max(start, done), end)));
    done = end;
  }
  return text.trim() ? [...parts, text.slice(done)] : [element("em", "", "empty")];
}

// turnView shows one question with its reply.
function turnView(reply, part) {
  const { question } = reply;
  const rows = element("dl");
  const row = (name, ...content) => content[0] !== undefined && rows.append(element("dt", "", name), element("dd", "", ...content));
  row("Context", question.context);
  row("Question", question.text);
  row("Choices", question.choices?.map((choice, i) => `${String.fromCharCode(65 + i)}. ${choice}`).join("\n"));
  row("Reply", ...markedText(reply), reply.is && element("span", `ex-${reply.is}`, reply.is === "right" ? "✓ right" : "✗ wrong"));
  row("Read as", reply.read);
  if (reply.claims) row("False", [...new Set(reply.claims.map((c) => `“${reply.text.slice(c.start, c.end)}”: ${c.why}`))].join("\n"));
  else row("Correct", question.answers ? [...new Set(question.answers)].join(" / ") : element("em", "", "not known"));
  const place = question.scene ?? question.image;
  const heading = element("div", "ex-part", part && element("b", "", part), part && place && " · ", place);
  heading.title = question.id;
  return element("div", "ex-turn", heading, rows);
}

// sidesOf splits a failure's replies into panels, each with one room. The two halves of a pair get a
// panel each; otherwise a new one begins where the scene changes.
function sidesOf(replies) {
  const sides = [];
  for (const reply of replies) {
    const { scene, image, part } = reply.question;
    const last = sides.at(-1)?.[0].question;
    if (last && last.scene === scene && last.image === image && part !== "Opposite question") sides.at(-1).push(reply);
    else sides.push([reply]);
  }
  return sides;
}

function detailView({ replies }) {
  const partOf = (reply) => reply.question.part ?? (replies.length > 1 ? "Original" : "");
  return element("div", "ex-sides", ...sidesOf(replies).map((side) =>
    element("div", "ex-side", element("div", "", ...side.map((reply) => turnView(reply, partOf(reply)))), roomView(side))));
}
