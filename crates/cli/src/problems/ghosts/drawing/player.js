// The player. It takes the routes over from the picture's own animation, which runs without it
// but which browsers draw slowly for a crowd.
const svg = document.currentScript.ownerSVGElement;
const find = (name) => svg.querySelector(`.${name}`);
const [controls, track, knob, picked] = ["controls", "track", "knob", "picked"].map(find);
const [routes, goals, bodies] = ["routes", "goals", "agents"].map((name) => [...find(name).children]);
const { steps, pace, rest, breach } = Object.fromEntries(
  Object.entries(controls.dataset).map(([name, value]) => [name, Number(value)]),
);
const seconds = 2 * rest + pace * steps;
const clamp = (time) => Math.min(Math.max(time, 0), steps);

// For each agent, the [time, x, y] at which its motion changes.
const turns = bodies.map((body) => {
  const { e, f } = body.transform.baseVal.getItem(0).matrix;
  const found = [[0, e, f]];
  for (const piece of body.querySelectorAll("animateTransform")) {
    const [, x, y] = found.at(-1);
    const [values, times] = ["values", "keyTimes"].map((name) => piece.getAttribute(name).split(";"));
    for (let index = 2; index < values.length - 1; index++) {
      const [dx, dy] = values[index].split(" ").map(Number);
      found.push([Math.round((times[index] * seconds - rest) / pace), x + dx, y + dy]);
    }
    piece.remove();
  }
  return found;
});
find("clock").remove();

// An agent that disappears fades in the step after its arrival.
svg.querySelectorAll(".fade").forEach((fade) => fade.remove());
const presence = (agent, time) => Math.min(Math.max(Number(bodies[agent].dataset.leaves ?? Infinity) + 1 - time, 0), 1);

function place(agent, time) {
  const list = turns[agent];
  let [low, high] = [0, list.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (list[middle][0] <= time) low = middle;
    else high = middle;
  }
  const [from, to] = [list[low], list[high]];
  const part = (time - from[0]) / (to[0] - from[0] || 1);
  return [Math.round(from[1] + part * (to[1] - from[1])), Math.round(from[2] + part * (to[2] - from[2]))];
}

// A crowd is one path of dots for each colour: a thousand elements cannot move in one frame.
const flocks = new Map();
if (bodies.length > 100) {
  bodies.forEach((body, agent) => {
    const colour = body.getAttribute("fill");
    if (!flocks.has(colour)) {
      const dots = document.createElementNS(svg.namespaceURI, "path");
      dots.setAttribute("stroke", colour);
      dots.setAttribute("stroke-width", 2 * body.querySelector("circle").getAttribute("r"));
      flocks.set(colour, { dots, agents: [] });
    }
    flocks.get(colour).agents.push(agent);
  });
  find("agents").replaceChildren(...[...flocks.values()].map(({ dots }) => dots));
}

let [now, chosen, frame] = [0, -1, undefined];

function write(name, text) {
  const element = find(name);
  if (element.textContent !== text) element.textContent = text;
}

function show(time) {
  now = time;
  const move = (body, agent) => {
    body.setAttribute("transform", `translate(${place(agent, time)})`);
    body.setAttribute("opacity", presence(agent, time));
  };
  if (flocks.size === 0) bodies.forEach(move);
  for (const { dots, agents } of flocks.values()) {
    const present = agents.filter((agent) => presence(agent, time) > 0);
    dots.setAttribute("d", present.map((agent) => `M${place(agent, time)}h0`).join(""));
  }
  if (chosen >= 0) move(picked.lastChild, chosen);
  knob.setAttribute("cx", track.x.baseVal.value + (track.width.baseVal.value * time) / (steps || 1));
  find("slider").setAttribute("aria-valuenow", Math.round(time));
  write("time", `${Math.round(time)} / ${steps}`);
}

function seek(time) {
  cancelAnimationFrame(frame);
  svg.classList.add("paused");
  show(clamp(Math.round(time)));
}

// Plays in a loop, from so many seconds into it.
function play(from) {
  svg.classList.remove("paused");
  const start = performance.now() / 1000 - from;
  const advance = () => {
    show(clamp((((performance.now() / 1000 - start) % seconds) - rest) / pace));
    frame = requestAnimationFrame(advance);
  };
  advance();
}

function toggle() {
  if (svg.classList.contains("paused")) play(rest + (now < steps ? pace * now : 0));
  else seek(now);
}

const step = (by) => seek(Math.round(now) + by);

// Draws an agent's route, goal and body again, above the dimmed rest. -1 picks none.
function pick(agent) {
  chosen = agent;
  const parts = agent < 0 ? [] : [routes[agent], goals[agent], bodies[agent]];
  picked.replaceChildren(...parts.map((part) => part.cloneNode(true)));
  svg.classList.toggle("picking", agent >= 0);
  write("caption", agent < 0 ? "" : bodies[agent].querySelector("title").textContent);
  show(now);
}

// The agent near a click, since in a crowd one is too small to hit; or -1.
function nearest({ clientX, clientY }) {
  const toMap = picked.getScreenCTM().inverse();
  const click = new DOMPoint(clientX, clientY).matrixTransform(toMap);
  let [best, reach] = [-1, Math.max(55, 14 * toMap.a)];
  for (const agent of bodies.keys()) {
    const [x, y] = place(agent, now);
    const distance = Math.hypot(x - click.x, y - click.y);
    if (distance < reach && presence(agent, now) > 0) [best, reach] = [agent, distance];
  }
  return best;
}

function drag({ clientX }) {
  const { x, width } = track.getBoundingClientRect();
  seek(((clientX - x) / width) * steps);
}

const keys = {
  " ": toggle,
  ArrowLeft: (stride) => step(-stride),
  ArrowRight: (stride) => step(stride),
  Home: () => seek(0),
  End: () => seek(steps),
  ArrowDown: (stride) => pick((chosen + stride) % bodies.length),
  ArrowUp: (stride) => pick((Math.max(chosen, 0) + (bodies.length - 1) * stride) % bodies.length),
  Escape: () => pick(-1),
  b: () => breach >= 0 && seek(breach),
};
for (let tenth = 0; tenth < 10; tenth++) keys[tenth] = () => seek((steps * tenth) / 10);

// A picture inside a page takes only the keys that are meant for it.
(svg === document.documentElement ? document : svg).addEventListener("keydown", (event) => {
  const action = keys[event.key.length > 1 ? event.key : event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey ? 10 : 1);
});
find("back").addEventListener("click", () => step(-1));
find("toggle").addEventListener("click", toggle);
find("forward").addEventListener("click", () => step(1));
find("map").addEventListener("click", (event) => {
  const agent = nearest(event);
  pick(agent === chosen ? -1 : agent);
});
find("slider").addEventListener("pointerdown", (event) => {
  event.currentTarget.setPointerCapture(event.pointerId);
  drag(event);
});
find("slider").addEventListener("pointermove", (event) => {
  if (event.currentTarget.hasPointerCapture(event.pointerId)) drag(event);
});

svg.setAttribute("role", "application");
svg.setAttribute("tabindex", 0);
svg.classList.add("scripted");
controls.removeAttribute("display");
if (breach >= 0) seek(breach);
else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(0);
else play(0);
