// The points of a scan, as cloud.go packs them.

// readPoints unpacks a cloud, and notes which points are inside the marked boxes. It leaves their colours as they are,
// since many questions ask for an object's colour.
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
    const rgb = [(packed >> 11) * 8 + 4, ((packed >> 5) & 63) * 4 + 2, (packed & 31) * 8 + 4];
    points.push({ at, rgb, marked: marked.some((o) => holds(o, at, slack)) });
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
