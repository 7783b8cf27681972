// Shows the room of a failure, with the objects that it concerns outlined and a caption.

const editedTone = [130, 60, 180];

// The reasons to outline an object. Where several hold, the first gives its colour.
const highlights = [
  { title: "Wrongly described", tone: [200, 55, 45], ids: (reply) => (reply.claims ?? []).flatMap((c) => c.objects ?? []) },
  { title: "The answer", tone: [23, 125, 70], ids: (reply) => reply.question.answer ?? [] },
  { title: "Asked about", tone: [214, 88, 0], ids: (reply) => reply.question.asked ?? [] },
  { title: "Also concerned", tone: [0, 125, 140], ids: (reply) => reply.question.related ?? [] },
  { title: "Named in the question", tone: [30, 105, 205], ids: (reply) => reply.question.named ?? [] },
];

// countNames writes objects as "chair × 3, table".
function countNames(objects) {
  const counts = new Map();
  for (const { label } of objects) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts].map(([label, n]) => (n > 1 ? `${label} × ${n}` : label)).join(", ");
}

// objectsOf returns a room's objects, and those that an edit took from their place. The highlighted ones have a tone.
function objectsOf({ objects, change }, replies) {
  const reasons = highlights.flatMap(({ tone, ids }) => replies.flatMap(ids).map((id) => [id, tone]));
  const tones = new Map([...(change?.objects ?? []).map((id) => [id, editedTone]), ...reasons].reverse());
  return [
    ...objects.map(readObject).map((o) => ({ ...o, tone: tones.get(o.id) })),
    ...(change?.gone ?? []).map(readObject).map((o) => ({ ...o, label: `was: ${o.label}`, tone: editedTone, gone: true })),
  ];
}

function captionView(room, objects, replies, stances) {
  const line = (text, tone) => {
    const swatch = tone && element("i");
    if (swatch) swatch.style.background = paint(tone);
    return element("div", "", swatch, text);
  };
  const named = highlights.map(({ title, tone }) => {
    const names = countNames(objects.filter((o) => o.tone === tone));
    return names && line(`${title}: ${names}`, tone);
  });
  const absent = [...new Set(replies.flatMap((reply) => reply.question.absent ?? []))].join(", ");
  const plan = `Floor plan. ${room.why ? `The points were left out ${room.why}. ` : ""}Drag to pan; scroll or pinch to zoom.`;
  return element("div", "ex-caption", room.change && line(room.change.text, editedTone), ...named,
    absent && line(`Named, but not annotated here: ${absent}`), stances.length && line("The arrow is where it is asked from."),
    line(room.cloud ? "Drag to turn, and with Shift or two fingers to pan; scroll or pinch to zoom." : plan));
}

// roomView shows the scene that some replies are about, or returns null if the report lacks it.
function roomView(replies) {
  const { scene } = replies[0].question;
  const room = dataOf("ex-rooms").get(scene);
  if (!room || (!room.cloud && !room.objects.length)) return null;
  const objects = objectsOf(room, replies);
  const marked = objects.filter((o) => o.tone);
  const stances = replies.map((reply) => reply.question.stance).filter(Boolean);
  const canvas = element("canvas", room.cloud ? "ex-cloud" : "ex-plan");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${room.cloud ? "3D view" : "Floor plan"} of ${scene}`);

  const picture = room.cloud ? cloudPicture(room.cloud, marked) : planPicture(objects);
  const aimedAt = [editedTone, ...highlights.map((h) => h.tone)].map((tone) => marked.filter((o) => o.tone === tone)).find((some) => some.length);
  const camera = newCamera(canvas, picture.bounds, middle(aimedAt ? enclosing(aimedAt) : picture.bounds), picture.yaw);
  const draw = () => {
    if (!canvas.clientWidth) return;
    const [sheet, lens] = [prepare(canvas), camera.lens()];
    picture.draw(sheet, lens, camera.view);
    for (const stance of stances) drawStance(sheet, lens, stance, picture.bounds.min[2]);
  };
  new ResizeObserver(draw).observe(canvas); // which also draws it once it is laid out
  return element("div", "ex-room", element("div", "ex-picture", canvas, steer(canvas, camera, draw)), captionView(room, objects, replies, stances));
}
