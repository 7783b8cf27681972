// Draws a room on a canvas: its points in 3D, or a floor plan of its boxes. Lengths are metres.

// readObjects unpacks a room's rows. tones gives the colour of each highlighted object by id.
function readObjects(room, tones) {
  return room.objects.map(([id, label, structural, ...box]) => {
    const [min, max, centre, ...edges] = Array.from({ length: box.length / 3 }, (_, n) => box.slice(3 * n, 3 * n + 3).map((cm) => cm / 100));
    return { id, label, structural, tone: tones.get(id), min, max, centre, edges };
  });
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

// holds reports whether a place is within slack of an object's box. Only an oriented box has edges.
function holds({ min, max, centre, edges }, at, slack) {
  return at.every((v, axis) => v >= min[axis] - slack && v <= max[axis] + slack) &&
    edges.every((edge) => Math.abs(dot(at, edge) - dot(centre, edge)) <= dot(edge, edge) / 2 + slack * Math.hypot(...edge));
}

// readPoints unpacks a cloud, and tints the points inside highlighted boxes.
function readPoints(cloud, marked) {
  const bytes = atob(cloud.cells);
  const [nx, ny] = cloud.shape;
  const slack = cloud.cell / 2000;
  const points = [];
  for (let i = 0, index = 0; i < bytes.length; i += 2) {
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = bytes.charCodeAt(i++);
      index += (byte & 127) << shift;
    }
    const cell = [index % nx, Math.floor(index / nx) % ny, Math.floor(index / (nx * ny))];
    const at = cell.map((n, axis) => (cloud.origin[axis] + (n + 0.5) * cloud.cell) / 1000);
    const packed = bytes.charCodeAt(i) | (bytes.charCodeAt(i + 1) << 8);
    let rgb = [(packed >> 11) * 8 + 4, ((packed >> 5) & 63) * 4 + 2, (packed & 31) * 8 + 4];
    const owner = marked.find((o) => holds(o, at, slack));
    // The tint is light, since many questions ask for an object's colour.
    if (owner) rgb = rgb.map((v, channel) => 0.88 * v + 0.12 * owner.tone[channel]);
    points.push({ at, rgb, marked: Boolean(owner) });
  }
  return points;
}

// sizePoints gives each point the side of the square that draws it: the distance to its fourth nearest
// neighbour, within limits, so that a sparse wall or floor has no holes.
function sizePoints(points, cell) {
  const reach = Math.max(0.22, cell);
  const bins = new Map();
  const binOf = ({ at }) => at.reduce((key, v) => key * 4096 + Math.floor(v / reach), 0);
  for (const point of points) bins.get(binOf(point))?.push(point) ?? bins.set(binOf(point), [point]);
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => (x * 4096 + y) * 4096 + z)));
  for (const [key, bin] of bins) {
    const others = around.flatMap((step) => bins.get(key + step) ?? []);
    for (const point of bin) {
      const nearest = new Array(5).fill(reach * reach); // squared, in order, from the point itself
      for (const { at } of others) {
        const distance = (at[0] - point.at[0]) ** 2 + (at[1] - point.at[1]) ** 2 + (at[2] - point.at[2]) ** 2;
        let i = 4;
        if (distance >= nearest[i]) continue;
        for (; i > 0 && nearest[i - 1] > distance; i--) nearest[i] = nearest[i - 1];
        nearest[i] = distance;
      }
      point.size = Math.max(1.4 * cell, 1.1 * Math.sqrt(nearest[4]));
    }
  }
}

const paint = (rgb, alpha = 1) => `rgb(${rgb.join(" ")} / ${alpha})`;
const corners = ({ min, max, centre, edges }) => [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [0, 1, 2].map((axis) => (
  centre ? edges.reduce((v, edge, i) => v + (((n >> i) & 1) - 0.5) * edge[axis], centre[axis]) : ((n >> axis) & 1 ? max : min)[axis])));

// shadow returns the outline of an oriented box seen from above: its edges, in order of angle, there and back.
function shadow({ centre, edges }) {
  const steps = edges.map(([x, y]) => (y < 0 || (y === 0 && x < 0) ? [-x, -y] : [x, Math.abs(y)]));
  steps.sort((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]));
  let at = [0, 1].map((axis) => steps.reduce((v, step) => v - step[axis] / 2, centre[axis]));
  return [1, -1].flatMap((sign) => steps.map((step) => (at = at.map((v, axis) => v + sign * step[axis]))));
}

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
  x = Math.max(w / 2, Math.min(width - w / 2, x));
  y = (object.tone ? [y, y - h, y + h] : [y])
    .map((v) => Math.max(h / 2, Math.min(height - h / 2, v)))
    .find((v) => taken.every((t) => Math.abs(t.x - x) >= (t.w + w) / 2 || Math.abs(t.y - v) >= h - 0.5));
  if (y === undefined) return;
  taken.push({ x, y, w });
  if (object.tone) {
    context.fillStyle = paint(object.tone);
    context.fillRect(x - w / 2, y - h / 2, w, h);
  }
  context.fillStyle = object.tone ? "#fff" : "#555e6d";
  context.fillText(object.label, x, y + 0.5);
}

// drawPlan draws the boxes from above, with y up the page, and a bar one metre long.
function drawPlan(canvas, objects) {
  const sheet = prepare(canvas);
  const { context, width, height } = sheet;
  const low = [0, 1].map((axis) => Math.min(...objects.map((o) => o.min[axis])));
  const high = [0, 1].map((axis) => Math.max(...objects.map((o) => o.max[axis])));
  const scale = Math.min((width - 32) / (high[0] - low[0] || 1), (height - 48) / (high[1] - low[1] || 1));
  const shapes = objects.filter((o) => o.tone || o.label !== "ceiling").map((object) => ({
    object,
    x: width / 2 + (object.min[0] - (low[0] + high[0]) / 2) * scale,
    y: height / 2 - 6 - (object.max[1] - (low[1] + high[1]) / 2) * scale,
    w: Math.max(2, (object.max[0] - object.min[0]) * scale),
    h: Math.max(2, (object.max[1] - object.min[1]) * scale),
  }));
  const layer = ({ object }) => (object.tone ? 2 : object.structural ? 0 : 1);
  shapes.sort((a, b) => layer(a) - layer(b) || b.w * b.h - a.w * a.h);
  for (const { object, x, y, w, h } of shapes) {
    const path = new Path2D();
    if (object.centre) {
      for (const at of shadow(object)) path.lineTo(x + (at[0] - object.min[0]) * scale, y + (object.max[1] - at[1]) * scale);
      path.closePath();
    } else path.rect(x, y, w, h);
    const thin = Math.min(w, h) < 0.45 * scale || (object.label === "wall" && object.edges.some((edge) => Math.hypot(...edge) < 0.45));
    const building = object.label === "floor" ? "#fff" : paint([120, 128, 142], thin ? 0.45 : 0.08);
    context.fillStyle = object.tone ? paint(object.tone, 0.25) : object.structural ? building : paint([205, 211, 221], 0.5);
    context.fill(path);
    context.strokeStyle = object.tone ? paint(object.tone) : "#a9b1be";
    context.lineWidth = object.tone ? 2 : 1;
    if (object.tone || !object.structural) context.stroke(path);
  }
  for (const { object, x, y, w, h } of shapes.reverse()) {
    const fits = h > 12 && w > context.measureText(object.label).width;
    if (object.tone) writeName(sheet, object, x + w / 2, fits && h > 30 ? y + h / 2 : y - 9);
    else if (fits && !object.structural) writeName(sheet, object, x + w / 2, y + h / 2);
  }
  context.fillStyle = "#555e6d";
  context.fillRect(10, height - 11, scale, 2);
  context.fillText("1 m", scale + 26, height - 10);
}

// projector returns an orthographic camera that fits the bounds on the sheet. It maps a place to
// CSS pixels and a nearness in metres.
function projector({ width, height }, bounds, { yaw, pitch, zoom }) {
  const size = bounds.max.map((v, axis) => v - bounds.min[axis]);
  const [cx, cy, cz] = bounds.min.map((v, axis) => v + size[axis] / 2);
  const [cos, sin, level, steep] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  const across = Math.hypot(size[0], size[1]); // whatever the yaw, so that the room keeps its size as it turns
  const scale = zoom * Math.min(width / across, height / (0.98 * across * steep + size[2] * level));
  const project = ([x, y, z]) => {
    const away = (x - cx) * sin + (y - cy) * cos;
    const right = (x - cx) * cos - (y - cy) * sin;
    return [width / 2 + right * scale, height / 2 - (away * steep + (z - cz) * level) * scale, (z - cz) * steep - away * level];
  };
  return { project, scale };
}

// inNearWall returns a test for the points that stand at the room's edge, between it and the viewer.
function inNearWall(bounds, yaw) {
  const away = [Math.sin(yaw), Math.cos(yaw)];
  const atEdge = (at, axis) => Math.abs(away[axis]) > 0.2 && Math.abs(at[axis] - (away[axis] > 0 ? bounds.min : bounds.max)[axis]) < 0.3;
  return ({ at, marked }) => !marked && at[2] > bounds.min[2] + 0.5 && (atEdge(at, 0) || atEdge(at, 1));
}

// splat draws each point as a square, nearest on top, and darkens the far side of each step in depth.
function splat({ context, density }, points, { project, scale }, cell) {
  const { width, height } = context.canvas;
  const image = context.createImageData(width, height);
  const pixels = image.data;
  const depth = new Float32Array(width * height).fill(-Infinity);
  for (const { at, rgb, size } of points) {
    const [x, y, centre] = project(at);
    const near = centre - size; // a large square must not hide the small ones beside it
    const side = Math.max(2, Math.ceil(size * scale * density));
    const left = Math.round(x * density - side / 2);
    const top = Math.round(y * density - side / 2);
    for (let row = Math.max(top, 0); row < Math.min(top + side, height); row++) {
      for (let i = row * width + Math.max(left, 0), end = row * width + Math.min(left + side, width); i < end; i++) {
        if (near <= depth[i]) continue;
        depth[i] = near;
        pixels[4 * i] = rgb[0];
        pixels[4 * i + 1] = rgb[1];
        pixels[4 * i + 2] = rgb[2];
        pixels[4 * i + 3] = 255;
      }
    }
  }
  for (let i = width; i < depth.length - width; i++) {
    if (Math.max(depth[i - 1], depth[i + 1], depth[i - width], depth[i + width]) - depth[i] > 0.3 + cell) {
      for (let channel = 0; channel < 3; channel++) pixels[4 * i + channel] *= 0.7;
    }
  }
  context.putImageData(image, 0, 0);
}

// outline draws the objects' boxes and names, over whatever hides them.
function outline(sheet, objects, { project }) {
  const { context } = sheet;
  const boxes = objects.map((object) => corners(object).map(project));
  boxes.forEach((box, n) => {
    context.beginPath();
    for (let corner = 0; corner < 8; corner++) {
      for (const step of [1, 2, 4].filter((bit) => !(corner & bit))) {
        context.moveTo(box[corner][0], box[corner][1]);
        context.lineTo(box[corner | step][0], box[corner | step][1]);
      }
    }
    for (const [style, width] of [["rgb(255 255 255 / 60%)", 3], [paint(objects[n].tone), 1.5]]) {
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke();
    }
  });
  boxes.forEach((box, n) => writeName(sheet, objects[n], (box[0][0] + box[7][0]) / 2, Math.min(...box.map((c) => c[1])) - 9));
}

// steer lets the pointer and the keys move a view, and calls draw at most once a frame.
function steer(canvas, view, draw) {
  let waiting = false;
  const move = (yaw, pitch, zoom) => {
    view.yaw += yaw;
    view.pitch = Math.max(0.1, Math.min(Math.PI / 2, view.pitch + pitch));
    view.zoom = Math.max(0.6, Math.min(4, view.zoom * zoom));
    if (!waiting) requestAnimationFrame(() => { waiting = false; draw(); });
    waiting = true;
  };
  let last = null;
  canvas.tabIndex = 0;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = event;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (last?.pointerId !== event.pointerId) return;
    move((event.clientX - last.clientX) / 100, (event.clientY - last.clientY) / 150, 1);
    last = event;
  });
  canvas.addEventListener("lostpointercapture", () => { last = null; });
  const keys = {
    ArrowLeft: [-0.15, 0, 1], ArrowRight: [0.15, 0, 1], ArrowUp: [0, -0.1, 1], ArrowDown: [0, 0.1, 1],
    "+": [0, 0, 1.2], "=": [0, 0, 1.2], "-": [0, 0, 1 / 1.2],
  };
  canvas.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(...keys[event.key]);
  });
}

// facing returns the oblique yaw that looks across the room at the objects, so that their fronts show.
function facing(bounds, objects) {
  const offset = (axis) => objects.reduce((sum, o) => sum + o.min[axis] + o.max[axis] - bounds.min[axis] - bounds.max[axis], 0);
  return 0.45 + (Math.PI / 2) * Math.round((Math.atan2(offset(0), offset(1)) - 0.45) / (Math.PI / 2));
}

// cloudDrawer makes a canvas turn a cloud, and returns the function that draws it.
function cloudDrawer(canvas, cloud, marked) {
  const points = readPoints(cloud, marked);
  sizePoints(points, cloud.cell / 1000);
  const bounds = {
    min: cloud.origin.map((mm) => mm / 1000),
    max: cloud.origin.map((mm, axis) => (mm + cloud.shape[axis] * cloud.cell) / 1000),
  };
  const view = { yaw: facing(bounds, marked), pitch: 0.95, zoom: 1 };
  const draw = () => {
    const sheet = prepare(canvas);
    const camera = projector(sheet, bounds, view);
    const hidden = inNearWall(bounds, view.yaw);
    splat(sheet, points.filter((point) => !hidden(point)), camera, cloud.cell / 1000);
    outline(sheet, marked, camera);
  };
  steer(canvas, view, draw);
  return draw;
}

// showRoom draws a room once its canvas is laid out, and again whenever that changes size.
function showRoom(canvas, room, objects) {
  const draw = room.cloud ? cloudDrawer(canvas, room.cloud, objects.filter((o) => o.tone)) : () => drawPlan(canvas, objects);
  let width = 0;
  new ResizeObserver(() => {
    if (canvas.clientWidth && canvas.clientWidth !== width) draw();
    width = canvas.clientWidth;
  }).observe(canvas);
}
