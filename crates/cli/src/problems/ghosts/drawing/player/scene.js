// The agents at one time, and the marks on them, in a size to suit the view.
class Scene {
  // More elements than this cannot move in one frame.
  static MOST = 100;
  // The least width of a cell, in pixels, on which a number can be read.
  static LEGIBLE = 36;

  #routeWidth = Number(find("routes").getAttribute("stroke-width"));
  #picked = create("g", { class: "picked" });
  #halo = create("circle", { class: "halo", fill: "none", stroke: "#fff", display: "none" });
  #numbers = create("g", { class: "numbers", fill: "#000" });
  #rings = find("breach") ?? create("g");
  #flocks = new Map();
  #radius = facts.radius;
  #shown;

  constructor() {
    // Routes and goals stay in the layer beneath, where they can hide no agent.
    find("scenery").append(this.#picked);
    find("cast").append(this.#numbers, this.#halo);
    if (agents.length <= Scene.MOST) return;
    // A crowd is one path of dots for each colour.
    for (const agent of agents) {
      const stroke = agent.body.getAttribute("fill");
      if (!this.#flocks.has(stroke)) this.#flocks.set(stroke, { dots: create("path", { stroke }), members: [] });
      this.#flocks.get(stroke).members.push(agent);
    }
    find("agents").replaceChildren(...[...this.#flocks.values()].map(({ dots }) => dots));
  }

  // How much larger an agent is than in the picture.
  get #growth() {
    return this.#radius / facts.radius;
  }

  // An agent fits its cell, unless it would be too small to see.
  resizeCast(pixel) {
    this.#radius = Math.max(facts.fittingRadius, facts.leastPixels * pixel);
    assign(find("agents"), { "stroke-width": 2 * this.#radius });
    for (const ring of [this.#halo, ...this.#rings.children]) {
      const r = Math.max(2 * this.#radius, 16 * pixel) * (ring === this.#halo ? 0.8 : 1);
      assign(ring, { r, "stroke-width": r / 9 });
    }
  }

  resizeScenery(pixel) {
    for (const { style } of [find("goals"), this.#picked]) style.setProperty("--growth", this.#growth);
    assign(find("routes"), { "stroke-width": this.#routeWidth * this.#growth });
    assign(this.#picked, { "stroke-width": Math.max(18, 3 * pixel) });
  }

  // Where an agent is drawn: on its cell, or a little aside if it shares that.
  spot({ place, aside }, time) {
    const shift = aside?.(time) ?? [0, 0];
    return place(time).map((at, axis) => Math.round(at + this.#growth * shift[axis]));
  }

  // Draws an agent's route and goal again, above the dimmed rest; or none.
  pick(agent) {
    this.#shown = agent;
    const parts = agent ? [routes[agent.number], goals[agent.number]] : [];
    this.#picked.replaceChildren(...parts.map((part) => part.cloneNode(true)));
    stage.classList.toggle("picking", Boolean(agent));
    assign(this.#halo, { display: agent ? "inline" : "none" });
  }

  draw(time, view, isPaused) {
    const isPresent = (agent) => agent.presence(time) > 0;
    for (const agent of this.#flocks.size ? [] : agents) {
      const transform = `translate(${this.spot(agent, time)}) scale(${this.#growth})`;
      assign(agent.body, { transform, opacity: agent.presence(time) });
    }
    for (const { dots, members } of this.#flocks.values()) {
      assign(dots, { d: members.filter(isPresent).map((agent) => `M${this.spot(agent, time)}h0`).join("") });
    }
    if (this.#shown) assign(this.#halo, { transform: `translate(${this.spot(this.#shown, time)})` });
    assign(this.#rings, { visibility: Math.round(time) === breach ? "visible" : "hidden" });

    const needsNumbers = !facts.labelled && Scene.LEGIBLE * view.pixel <= 100.5;
    const seen = needsNumbers ? agents.filter((agent) => isPresent(agent) && view.holds(agent.place(time))) : [];
    const numbered = isPaused || seen.length <= Scene.MOST ? seen : [];
    this.#numbers.replaceChildren(...numbered.map((agent) => this.#number(agent, time)));
  }

  #number(agent, time) {
    const [x, y] = this.spot(agent, time);
    const text = create("text", { x, y, dy: ".36em", "font-size": Math.min(38, 88 / agent.label.length) });
    text.append(agent.label);
    return text;
  }
}
