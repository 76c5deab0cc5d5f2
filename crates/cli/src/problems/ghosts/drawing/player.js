// The player. It only sets the clock of the picture's own animation, which runs without it too.
const svg = document.currentScript.ownerSVGElement;
const find = (name) => svg.querySelector(`.${name}`);
const [controls, track, knob, picked] = ["controls", "track", "knob", "picked"].map(find);
const [routes, goals, agents] = ["routes", "goals", "agents"].map((name) => [...find(name).children]);
const { steps, pace, rest, breach } = Object.fromEntries(
  Object.entries(controls.dataset).map(([name, value]) => [name, Number(value)]),
);
const clamp = (time) => Math.min(Math.max(time, 0), steps);
const now = () => clamp(((svg.getCurrentTime() % (2 * rest + pace * steps)) - rest) / pace);
let chosen = -1;

function write(name, text) {
  const element = find(name);
  if (element.textContent !== text) element.textContent = text;
}

function show(time) {
  knob.setAttribute("cx", track.x.baseVal.value + (track.width.baseVal.value * time) / (steps || 1));
  find("slider").setAttribute("aria-valuenow", Math.round(time));
  write("time", `${Math.round(time)} / ${steps}`);
}

function seek(time) {
  svg.pauseAnimations();
  svg.classList.add("paused");
  const step = clamp(Math.round(time));
  svg.setCurrentTime(rest + pace * step);
  show(step);
}

let frame;
function play() {
  if (Math.round(now()) === steps) svg.setCurrentTime(rest);
  svg.unpauseAnimations();
  svg.classList.remove("paused");
  const follow = () => {
    if (svg.animationsPaused()) return;
    show(now());
    frame = requestAnimationFrame(follow);
  };
  cancelAnimationFrame(frame);
  follow();
}

const toggle = () => (svg.animationsPaused() ? play() : seek(now()));
const step = (by) => seek(Math.round(now()) + by);

// Draws an agent's route, goal and body again, above the dimmed rest. -1 picks none.
function pick(agent) {
  chosen = agent;
  const parts = agent < 0 ? [] : [routes[agent], goals[agent], agents[agent]];
  picked.replaceChildren(...parts.map((part) => part.cloneNode(true)));
  svg.classList.toggle("picking", agent >= 0);
  write("caption", agent < 0 ? "" : agents[agent].querySelector("title").textContent);
  // A copy's animation starts only when the clock is next set.
  svg.setCurrentTime(svg.getCurrentTime());
}

// The agent near a click, since in a crowd one is too small to hit; or -1.
function nearest({ clientX, clientY }) {
  let [best, reach] = [-1, 0];
  agents.forEach((agent, index) => {
    const { x, y, width, height } = agent.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance < (best < 0 ? Math.max(width * 0.6, 14) : reach)) [best, reach] = [index, distance];
  });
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
  ArrowDown: (stride) => pick((chosen + stride) % agents.length),
  ArrowUp: (stride) => pick((Math.max(chosen, 0) + (agents.length - 1) * stride) % agents.length),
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
// The clock can be set only once the document has loaded.
addEventListener("load", () => {
  if (breach >= 0) seek(breach);
  else if (matchMedia("(prefers-reduced-motion: reduce)").matches) seek(0);
  else play();
});
