// A canvas to draw on, and the marks that floor plans and clouds share.

const paint = (rgb, alpha = 1) => `rgb(${rgb.join(" ")} / ${alpha})`;

// prepare clears a canvas and sizes it for the screen. Its context then draws in CSS pixels.
function prepare(canvas) {
  const width = canvas.clientWidth || 400;
  const height = Math.round(width * 0.75);
  const density = Math.min(window.devicePixelRatio || 1, 2);
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const context = canvas.getContext("2d");
  context.scale(density, density);
  context.font = "11px system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "middle";
  return { context, width, height, density, taken: [] };
}

// writeName names an object at x, y or just beside it, unless other names are in the way.
function writeName({ context, width, height, taken }, object, x, y) {
  const w = context.measureText(object.label).width + 8;
  const h = 15;
  if (x < 0 || x > width || y < -2 * h || y > height) return;
  x = Math.max(w / 2, Math.min(width - w / 2, x));
  y = (object.tone ? [y, y - h, y + h] : [y])
    .map((v) => Math.max(h / 2, Math.min(height - h / 2, v)))
    .find((v) => taken.every((t) => Math.abs(t.x - x) >= (t.w + w) / 2 || Math.abs(t.y - v) >= h - 0.5));
  if (y === undefined) return;
  taken.push({ x, y, w });
  context.fillStyle = object.tone ? paint(object.tone) : paint([255, 255, 255], 0.7);
  context.fillRect(x - w / 2, y - h / 2, w, h);
  context.fillStyle = object.tone ? "#fff" : "#39414e";
  context.fillText(object.label, x, y + 0.5);
}

// strokeMarked draws the outline of a highlighted object, dashed where it is no longer there.
function strokeMarked({ context }, path, { tone, gone }) {
  context.setLineDash(gone ? [5, 4] : []);
  for (const [style, width] of [["rgb(255 255 255 / 70%)", 4], [paint(tone), 2]]) {
    context.strokeStyle = style;
    context.lineWidth = width;
    context.stroke(path);
  }
  context.setLineDash([]);
}

// drawStance draws where a question is asked from, as an arrowhead on the floor.
function drawStance(sheet, { project }, [x, y, heading], floor) {
  const path = new Path2D();
  for (const [turn, reach] of [[0, 0.4], [140, 0.25], [180, 0.08], [220, 0.25]]) {
    const angle = ((heading + turn) * Math.PI) / 180;
    path.lineTo(...project([x / 100 + reach * Math.cos(angle), y / 100 + reach * Math.sin(angle), floor]));
  }
  path.closePath();
  strokeMarked(sheet, path, { tone: [20, 24, 30] });
  sheet.context.fillStyle = "#14181e";
  sheet.context.fill(path);
}
