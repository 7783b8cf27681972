// An orthographic camera on a room. A view is its yaw, pitch and zoom, and the place at the middle of the picture.

const mostZoom = 8;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// axesOf returns the room's directions that point right, up and out of the picture.
function axesOf({ yaw, pitch }) {
  const [cos, sin, level, steep] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  return { right: [cos, -sin, 0], up: [sin * steep, cos * steep, level], out: [-sin * level, -cos * level, steep] };
}

// newCamera starts with the whole room in view. With a yaw it can turn; without, it looks straight down.
// Zooming without a pointer aims at the target.
function newCamera(canvas, bounds, target, yaw) {
  const turns = yaw !== undefined;
  const size = bounds.max.map((v, axis) => v - bounds.min[axis] || 1);
  const home = { yaw: yaw ?? 0, pitch: turns ? 0.95 : Math.PI / 2, zoom: 1, at: middle(bounds) };
  const view = { ...home };
  const extent = () => [canvas.clientWidth, 0.75 * canvas.clientWidth];

  // scale is in CSS pixels a metre. It does not depend on the yaw, so the room keeps its size as it turns.
  function scale() {
    const [width, height] = extent();
    const across = Math.hypot(size[0], size[1]);
    const tall = 0.98 * across * Math.sin(view.pitch) + size[2] * Math.cos(view.pitch);
    return view.zoom * (turns ? Math.min(width / across, height / tall) : Math.min((width - 32) / size[0], (height - 48) / size[1]));
  }

  // pan moves the picture by some pixels, but not so far that the room is lost.
  function pan(dx, dy) {
    const { right, up } = axesOf(view);
    view.at = view.at.map((v, axis) => clamp(v + (dy * up[axis] - dx * right[axis]) / scale(), bounds.min[axis] - 1, bounds.max[axis] + 1));
  }

  return {
    view,
    pan,
    reset: () => Object.assign(view, home),
    // drag turns the room, or pans where it cannot turn.
    drag(dx, dy) {
      if (turns) Object.assign(view, { yaw: view.yaw + dx / 100, pitch: clamp(view.pitch + dy / 150, 0.1, Math.PI / 2) });
      else pan(dx, dy);
    },
    // zoomAt keeps in place what is at x, y of the canvas.
    zoomAt(factor, x, y) {
      const [width, height] = extent();
      const before = view.zoom;
      view.zoom = clamp(before * factor, 1, mostZoom);
      const growth = view.zoom / before - 1;
      pan((width / 2 - x) * growth, (height / 2 - y) * growth);
    },
    // zoom closes in on the target, and draws back to the whole room.
    zoom(factor) {
      view.zoom = clamp(view.zoom * factor, 1, mostZoom);
      const [goal, share] = factor > 1 ? [target, 0.6] : [home.at, 1 / view.zoom ** 2];
      view.at = view.at.map((v, axis) => v + share * (goal[axis] - v));
    },
    // lens returns the present scale, and a function from a place to CSS pixels and a nearness in metres.
    lens() {
      const [{ right, up, out }, [width, height], k] = [axesOf(view), extent(), scale()];
      const [left, top] = [width / 2 - k * dot(view.at, right), height / 2 + k * dot(view.at, up)];
      return { scale: k, project: (at) => [left + k * dot(at, right), top - k * dot(at, up), dot(at, out)] };
    },
  };
}
