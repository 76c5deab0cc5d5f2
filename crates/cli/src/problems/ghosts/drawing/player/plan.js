// The plan, read back from the picture's own animation. That runs without a script, but browsers
// draw it slowly for a crowd, so it is taken out.
const svg = document.currentScript.ownerSVGElement;
const find = (name) => svg.querySelector(`.${name}`);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const facts = Object.fromEntries(Object.entries(find("map").dataset).map(([name, value]) => [name, Number(value)]));
const { steps, pace, rest, breach } = facts;
const seconds = 2 * rest + pace * steps;

// Where an element is moved to, as a function of time.
function trackOf(element) {
  const { e, f } = element.transform.baseVal.getItem(0).matrix;
  element.removeAttribute("transform");
  const turns = [];
  for (const piece of element.querySelectorAll(":scope > animateTransform")) {
    const [, x, y] = turns.at(-1) ?? [0, e, f];
    const [values, times] = ["values", "keyTimes"].map((name) => piece.getAttribute(name).split(";"));
    for (let index = 1; index < values.length - 1; index++) {
      const [dx, dy] = values[index].split(" ").map(Number);
      turns.push([Math.round((times[index] * seconds - rest) / pace), x + dx, y + dy]);
    }
    piece.remove();
  }
  return (time) => {
    let [low, high] = [0, turns.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (turns[middle][0] <= time) low = middle;
      else high = middle;
    }
    const [from, to] = [turns[low], turns[high]];
    const part = (time - from[0]) / (to[0] - from[0] || 1);
    return [from[1] + part * (to[1] - from[1]), from[2] + part * (to[2] - from[2])];
  };
}

const [routes, goals] = ["routes", "goals"].map((name) => [...find(name).children]);
const agents = [...find("agents").children].map((body, number) => {
  const [aside, story] = [body.querySelector(".aside"), body.querySelector("title").textContent];
  const leaves = Number(body.dataset.leaves ?? Infinity);
  return {
    number,
    body,
    story,
    label: story.split(":")[0],
    place: trackOf(body),
    aside: aside && trackOf(aside),
    // An agent that disappears fades in the step after its arrival.
    presence: (time) => clamp(leaves + 1 - time, 0, 1),
  };
});
svg.querySelectorAll("animate").forEach((animation) => animation.remove());
