// Draws a room from above, as its objects' boxes in their own colours.

// fillOf returns the colour and the opacity of an object on a plan. A highlight changes neither.
function fillOf(object, thin) {
  if (object.label === "floor") return ["#fff", 1];
  if (object.structural && !(object.tone && object.color)) return ["#78808e", thin ? 0.45 : 0.08];
  return object.color ? [object.color, 1] : ["#cdd3dd", 0.5];
}

// drawPlan has y up the page, and a bar one metre long. Small objects lie over large ones.
function drawPlan(sheet, objects, { project, scale }) {
  const { context, height } = sheet;
  const shapes = objects.filter((o) => o.tone || o.label !== "ceiling").map((object) => {
    const path = new Path2D();
    for (const at of footprint(object)) path.lineTo(...project([...at, 0]));
    path.closePath();
    const [x, y] = project(middle(object));
    return { object, path, x, y, w: (object.max[0] - object.min[0]) * scale, h: (object.max[1] - object.min[1]) * scale };
  });
  const layer = ({ object }) => (object.label === "floor" ? 0 : object.tone ? 3 : object.structural ? 1 : 2);
  shapes.sort((a, b) => layer(a) - layer(b) || b.w * b.h - a.w * a.h);
  for (const { object, path, w, h } of shapes.filter((shape) => !shape.object.gone)) {
    const thin = Math.min(w, h) < 0.45 * scale || object.edges.some((edge) => object.label === "wall" && Math.hypot(...edge) < 0.45);
    [context.fillStyle, context.globalAlpha] = fillOf(object, thin);
    context.fill(path);
    Object.assign(context, { globalAlpha: 1, strokeStyle: "#a9b1be", lineWidth: 1 });
    if (!object.structural) context.stroke(path);
  }
  for (const { object, path } of shapes) if (object.tone) strokeMarked(sheet, path, object);
  for (const { object, x, y, w, h } of shapes.reverse()) {
    if (object.tone) {
      writeName(sheet, object, x, y - h / 2 - 10);
      sheet.taken.push({ x, y, w }); // so that no other name hides it
    } else if (!object.structural && h > 20 && w > context.measureText(object.label).width) writeName(sheet, object, x, y);
  }
  context.fillStyle = "#555e6d";
  context.fillRect(10, height - 11, scale, 2);
  context.fillText("1 m", scale + 26, height - 10);
}

// planPicture returns a room's bounds, and the function that draws it through a lens.
function planPicture(objects) {
  return { bounds: enclosing(objects), draw: (sheet, lens) => drawPlan(sheet, objects, lens) };
}
