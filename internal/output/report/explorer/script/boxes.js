// The boxes of a room's objects. Lengths are metres.

// readObject unpacks a row of a room. Only an oriented box has a centre and edges.
function readObject([id, label, structural, color, ...box]) {
  const [min, max, centre, ...edges] = Array.from({ length: box.length / 3 }, (_, n) => box.slice(3 * n, 3 * n + 3).map((cm) => cm / 100));
  return { id, label, structural, color, min, max, centre, edges };
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const middle = ({ min, max }) => min.map((v, axis) => (v + max[axis]) / 2);

// enclosing returns the bounds of some boxes.
const enclosing = (boxes) => ({
  min: [0, 1, 2].map((axis) => Math.min(...boxes.map((box) => box.min[axis]))),
  max: [0, 1, 2].map((axis) => Math.max(...boxes.map((box) => box.max[axis]))),
});

// holds reports whether a place is within slack of an object's box.
function holds({ min, max, centre, edges }, at, slack) {
  return at.every((v, axis) => v >= min[axis] - slack && v <= max[axis] + slack) &&
    edges.every((edge) => Math.abs(dot(at, edge) - dot(centre, edge)) <= dot(edge, edge) / 2 + slack * Math.hypot(...edge));
}

const corners = ({ min, max, centre, edges }) => [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [0, 1, 2].map((axis) => (
  centre ? edges.reduce((v, edge, i) => v + (((n >> i) & 1) - 0.5) * edge[axis], centre[axis]) : ((n >> axis) & 1 ? max : min)[axis])));

// footprint returns the outline of a box seen from above. That of an oriented one is its edges, in order of angle, there and back.
function footprint({ min, max, centre, edges }) {
  if (!centre) return [[min[0], min[1]], [max[0], min[1]], [max[0], max[1]], [min[0], max[1]]];
  const steps = edges.map(([x, y]) => (y < 0 || (y === 0 && x < 0) ? [-x, -y] : [x, Math.abs(y)]));
  steps.sort((a, b) => Math.atan2(a[1], a[0]) - Math.atan2(b[1], b[0]));
  let at = [0, 1].map((axis) => steps.reduce((v, step) => v - step[axis] / 2, centre[axis]));
  return [1, -1].flatMap((sign) => steps.map((step) => (at = at.map((v, axis) => v + sign * step[axis]))));
}
