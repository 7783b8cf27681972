// Builds the inside of an opened failure.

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

// framesView shows the frames that a question names: each as a thumbnail, where the report has one.
function framesView({ scene, frames }) {
  const pictures = new Map(Object.entries(dataOf("ex-frames").get(scene) ?? {}));
  return element("span", "ex-frames", ...frames.map((name) => element("span", "",
    pictures.has(name) && Object.assign(element("img"), { src: `data:image/jpeg;base64,${pictures.get(name)}`, alt: `Frame ${name}` }), name)));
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
  row("Label", reply.against && element("span", "ex-against", `The annotation contradicts it (${reply.against}).`));
  row("Frames", question.frames && framesView(question));
  const place = question.scene ?? question.image;
  const heading = element("div", "ex-part", part && element("b", "", part), part && place && " · ", place);
  heading.title = question.id;
  return element("div", "ex-turn", heading, rows);
}

// sidesOf splits a failure's replies into panels, each with one room. The two halves of a pair get a
// panel each; otherwise a new one begins where the scene or the standpoint changes.
function sidesOf(replies) {
  const sides = [];
  for (const reply of replies) {
    const { scene, image, part, stance } = reply.question;
    const last = sides.at(-1)?.[0].question;
    if (last && last.scene === scene && last.image === image && `${last.stance}` === `${stance}` && part !== "Opposite question") sides.at(-1).push(reply);
    else sides.push([reply]);
  }
  return sides;
}

function detailView({ key, replies }) {
  const partOf = (reply) => reply.question.part ?? (replies.length > 1 ? "Original" : "");
  const sides = sidesOf(replies).map((side) =>
    element("div", "ex-side", element("div", "", ...side.map((reply) => turnView(reply, partOf(reply)))), roomView(side)));
  const { edit } = replies[0].question;
  const captioned = replies.some((reply) => dataOf("ex-rooms").get(reply.question.scene)?.change);
  const link = Object.assign(element("a", "", "Link to this failure"), { href: addressOf(new URLSearchParams({ open: key })) });
  return element("div", "", element("div", "ex-sides", ...sides),
    element("p", "ex-note", edit && !captioned && `These questions concern an edit: ${edit}. `, link));
}
