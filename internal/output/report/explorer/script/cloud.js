// Draws a room's points in 3D.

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
  const boxes = objects.map((object) => corners(object).map(project));
  boxes.forEach((box, n) => {
    const path = new Path2D();
    for (let corner = 0; corner < 8; corner++) {
      for (const step of [1, 2, 4].filter((bit) => !(corner & bit))) {
        path.moveTo(box[corner][0], box[corner][1]);
        path.lineTo(box[corner | step][0], box[corner | step][1]);
      }
    }
    strokeMarked(sheet, path, objects[n]);
  });
  boxes.forEach((box, n) => writeName(sheet, objects[n], (box[0][0] + box[7][0]) / 2, Math.min(...box.map((c) => c[1])) - 9));
}

// facing returns the oblique yaw that looks across the room at the objects, so that their fronts show.
function facing(bounds, objects) {
  const offset = (axis) => objects.reduce((sum, o) => sum + o.min[axis] + o.max[axis] - bounds.min[axis] - bounds.max[axis], 0);
  return 0.45 + (Math.PI / 2) * Math.round((Math.atan2(offset(0), offset(1)) - 0.45) / (Math.PI / 2));
}

// cloudPicture returns a cloud's bounds, the yaw to start from, and the function that draws it through a lens.
function cloudPicture(cloud, marked) {
  const cell = cloud.cell / 1000;
  const points = readPoints(cloud, marked);
  sizePoints(points, cell);
  const bounds = { min: cloud.origin.map((mm) => mm / 1000), max: cloud.origin.map((mm, axis) => mm / 1000 + cloud.shape[axis] * cell) };
  const draw = (sheet, lens, { yaw }) => {
    const hidden = inNearWall(bounds, yaw);
    splat(sheet, points.filter((point) => !hidden(point)), lens, cell);
    outline(sheet, marked, lens);
  };
  return { bounds, yaw: facing(bounds, marked), draw };
}
