// Lets the mouse, fingers, the wheel, keys and buttons move a camera. Each calls moved afterwards.

const zoomStep = 1.4;

function steerByPointer(canvas, camera, moved) {
  const held = new Map(); // the last event of each pointer that is down
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  const zoomAt = (factor, x, y) => {
    const { left, top } = canvas.getBoundingClientRect();
    camera.zoomAt(factor, x - left, y - top);
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true }); // until then, a finger that moves up or down scrolls the page
    held.set(event.pointerId, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...held.values()].find((e) => e !== last);
    if (other) {
      camera.pan(dx / 2, dy / 2);
      zoomAt(apart(event, other) / apart(last, other), (event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2);
    } else if (event.shiftKey || event.buttons > 1) camera.pan(dx, dy);
    else camera.drag(dx, dy);
    held.set(event.pointerId, event);
    moved();
  });
  for (const type of ["pointerup", "pointercancel"]) canvas.addEventListener(type, (event) => held.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => held.size && event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    if (pixels >= 0 && camera.view.zoom === 1) return; // the whole room shows, so the page scrolls on
    event.preventDefault();
    zoomAt(Math.exp(-clamp(pixels * (event.ctrlKey ? 4 : 1), -150, 150) / 400), event.clientX, event.clientY);
    moved();
  }, { passive: false });
}

function steerByKeys(canvas, camera, moved) {
  const arrows = { ArrowLeft: [-15, 0], ArrowRight: [15, 0], ArrowUp: [0, -15], ArrowDown: [0, 15] };
  const zooms = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep };
  canvas.tabIndex = 0;
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrows[event.key]) (event.shiftKey ? camera.pan : camera.drag)(...arrows[event.key]);
    else if (zooms[event.key]) camera.zoom(zooms[event.key]);
    else if (event.key === "0") camera.reset();
    else return;
    event.preventDefault();
    moved();
  });
}

// steer makes a canvas follow its camera, drawing at most once a frame, and returns its buttons.
function steer(canvas, camera, draw) {
  let waiting = false;
  const moved = () => {
    if (!waiting) requestAnimationFrame(() => { waiting = false; draw(); });
    waiting = true;
  };
  steerByPointer(canvas, camera, moved);
  steerByKeys(canvas, camera, moved);
  const button = (text, title, act) => {
    const made = Object.assign(element("button", "", text), { type: "button", title, ariaLabel: title });
    made.addEventListener("click", () => { act(); moved(); });
    return made;
  };
  return element("div", "ex-steer",
    button("+", "Zoom in", () => camera.zoom(zoomStep)), button("−", "Zoom out", () => camera.zoom(1 / zoomStep)), button("Reset", "Reset the view", camera.reset));
}
