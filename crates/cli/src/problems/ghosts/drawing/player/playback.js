// What the controls change: the time, the agent that is picked, and the view.
const scene = new Scene();
const view = new View({
  onMove() {
    scene.resizeCast(view.pixel);
    scene.draw(now, view, isPaused());
  },
  onPaint: () => scene.resizeScenery(view.pixel),
  isSlow: agents.length > Scene.MOST || (facts.width / 100) * (facts.height / 100) > 20_000,
});
const [slider, search] = ["slider", "search"].map(find);
let [now, chosen, isFollowing, request] = [0, undefined, false, undefined];
const isPaused = () => player.classList.contains("paused");

function show(time) {
  now = clamp(time, 0, steps);
  if (isFollowing && !view.holds(chosen.place(now), 0.8)) view.goTo(chosen.place(now));
  scene.draw(now, view, isPaused());
  const text = `${Math.round(now)} / ${steps}`;
  if (find("time").textContent !== text) [find("time").textContent, slider.value] = [text, Math.round(now)];
}

function setPaused(paused) {
  cancelAnimationFrame(request);
  player.classList.toggle("paused", paused);
  assign(find("toggle"), { "aria-label": paused ? "Play" : "Pause" });
}

function seek(time) {
  setPaused(true);
  show(Math.round(time));
}

// Plays in a loop, from so many seconds into it.
function play(from) {
  setPaused(false);
  const start = performance.now() / 1000 - from;
  const advance = () => {
    show((((performance.now() / 1000 - start) % seconds) - rest) / pace);
    request = requestAnimationFrame(advance);
  };
  advance();
}

const toggle = () => (isPaused() ? play(rest + (now < steps ? pace * now : 0)) : seek(now));
const step = (by) => seek(Math.round(now) + by);

// The view keeps up with the agent until it is moved by hand.
function pick(agent) {
  [chosen, isFollowing] = [agent, Boolean(agent)];
  scene.pick(agent);
  find("caption").textContent = agent?.story ?? "";
  if (!search.matches(":focus")) search.value = agent?.label ?? "";
  show(now);
}

function pickNext(by) {
  const number = (chosen?.number ?? (by > 0 ? -1 : 0)) + by;
  pick(agents.at(number % agents.length));
}

// The agent near a place, since in a crowd one is too small to hit.
function nearest([x, y]) {
  let [best, reach] = [undefined, Math.max(55, 20 * view.pixel)];
  for (const agent of agents) {
    const spot = scene.spot(agent, now);
    const distance = Math.hypot(spot[0] - x, spot[1] - y);
    if (distance < reach && agent.presence(now) > 0) [best, reach] = [agent, distance];
  }
  return best;
}

function lookUp(name) {
  const agent = /^\d+$/.test(name) ? agents[Number(name)] : agents.find(({ label }) => label === name.toLowerCase());
  pick(agent);
  if (agent) view.goTo(agent.place(now), Scene.LEGIBLE);
  else if (name) find("caption").textContent = `No agent ${name}: the last is ${agents.at(-1).label}`;
}

function pan(x, y) {
  isFollowing = false;
  view.pan(x, y);
}

function showBreach() {
  if (breach < 0) return;
  isFollowing = false;
  seek(breach);
  const ring = find("breach").firstElementChild;
  if (ring) view.goTo([ring.cx.baseVal.value, ring.cy.baseVal.value], Scene.LEGIBLE);
}
