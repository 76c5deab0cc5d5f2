// Keys, buttons, the wheel and pointers; and then the start.
const zoomIn = () => view.zoom(1.5, chosen?.place(now));
const zoomOut = () => view.zoom(1 / 1.5);
const fit = () => view.zoom(0);

const keys = {
  " ": toggle,
  ArrowLeft: (stride) => step(-stride),
  ArrowRight: step,
  Home: () => seek(0),
  End: () => seek(steps),
  ArrowDown: pickNext,
  ArrowUp: (stride) => pickNext(-stride),
  Escape: () => pick(undefined),
  "/": () => (search.focus(), search.select()),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  f: fit,
  w: () => pan(0, 80),
  a: () => pan(80, 0),
  s: () => pan(0, -80),
  d: () => pan(-80, 0),
  b: showBreach,
};
for (let tenth = 0; tenth < 10; tenth++) keys[tenth] = () => seek((steps * tenth) / 10);

// A picture inside a page takes only the keys that are meant for it.
(isAlone ? document : svg).addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target === search) {
    if (key !== "Enter" && key !== "Escape") return;
    event.preventDefault();
    stage.focus();
    if (key === "Enter") return lookUp(search.value.trim());
  }
  const action = keys[key.length > 1 ? key : key.toLowerCase()];
  const pressesButton = key === " " && target.localName === "button";
  if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
});

const buttons = {
  back: () => step(-1),
  toggle,
  forward: () => step(1),
  "zoom-out": zoomOut,
  "zoom-in": zoomIn,
  fit,
  "to-breach": showBreach,
};
for (const name in buttons) find(name).addEventListener("click", buttons[name]);
slider.addEventListener("pointerdown", () => seek(now));
slider.addEventListener("input", () => seek(slider.valueAsNumber));
search.addEventListener("input", () => lookUp(search.value.trim()));

stage.addEventListener("wheel", (event) => {
  // With nothing to zoom out of, the page round the picture may scroll.
  if (event.deltaY > 0 && view.isWhole) return;
  event.preventDefault();
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl; some wheels count lines.
  const rate = event.deltaMode ? 0.1 : event.ctrlKey ? 0.01 : 0.003;
  view.zoom(Math.exp(clamp(-event.deltaY * rate, -1, 1)), view.at(event));
});

// One pointer drags the map, two pinch it, and one that has hardly moved picks an agent.
const pointers = new Map();
let travelled = 0;
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, event);
});
stage.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  pointers.set(event.pointerId, event);
  travelled += apart(event, last);
  if (other) view.zoom(apart(event, other) / (apart(last, other) || 1), view.at(other));
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
});
stage.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId) || travelled > 8) return;
  const agent = nearest(view.at(event));
  pick(agent === chosen ? undefined : agent);
});
stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

slider.max = steps;
search.placeholder = `Find ${agents[0].label}–${agents.at(-1).label}`;
search.inputMode = agents[0].label === "0" ? "numeric" : "text";
find("time").style.minWidth = `${2 * `${steps}`.length + 2}ch`;
view.measure();
if (breach >= 0) seek(breach);
else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(0);
else play(0);
