// Which part of the map is seen. Its lengths are the map's, in which a cell is 100 wide.
class View {
  #centre = [0, 0];
  #zoom = 1;
  #size = [1, 1];
  #options;
  // The left, top, width and height of what is seen, and of what the scenery was last painted for.
  #box = [];
  #painted = [];
  #timer;

  // `onMove` is called for every change, and `onPaint` before the scenery is painted for it.
  constructor(options) {
    this.#options = options;
    new ResizeObserver(() => this.measure()).observe(stage);
  }

  measure() {
    this.#size = [stage.clientWidth || 1, stage.clientHeight || 1];
    this.#set(this.#centre, this.#zoom);
    this.#paint();
  }

  // The length of a pixel.
  get pixel() {
    return Math.max(facts.width / this.#size[0], facts.height / this.#size[1]) / this.#zoom;
  }

  get isWhole() {
    return this.#zoom === 1;
  }

  // The place under a pointer.
  at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(find("cast").getScreenCTM().inverse());
    return [x, y];
  }

  // Whether a place is within that part of the view, about its middle.
  holds(place, part = 1) {
    return place.every((at, axis) => 2 * Math.abs(at - this.#centre[axis]) <= part * this.#size[axis] * this.pixel);
  }

  // Moves the map by so many pixels.
  pan(...pixels) {
    this.#set(this.#centre.map((at, axis) => at - pixels[axis] * this.pixel), this.#zoom);
  }

  // The pivot stays where it is on the screen. A cell may grow to 200 pixels, and any map fourfold.
  zoom(factor, pivot = this.#centre) {
    const zoom = clamp(this.#zoom * factor, 1, Math.max(4, 2 * this.pixel * this.#zoom));
    this.#set(pivot.map((at, axis) => at + ((this.#centre[axis] - at) * this.#zoom) / zoom), zoom);
  }

  // Puts a place in the middle, with a cell at least so many pixels wide.
  goTo(place, cell = 0) {
    this.#set(place, this.#zoom * Math.max(1, (cell * this.pixel) / 100));
  }

  #set(centre, zoom) {
    this.#zoom = zoom;
    const spans = this.#size.map((pixels) => pixels * this.pixel);
    this.#centre = [facts.width, facts.height].map((side, axis) => {
      const [middle, play] = [side / 2 - 50, Math.max(side - spans[axis], 0) / 2];
      return clamp(centre[axis], middle - play, middle + play);
    });
    const box = [...this.#centre.map((at, axis) => at - spans[axis] / 2), ...spans];
    if (`${box}` === `${this.#box}`) return;
    this.#box = box;
    assign(stage.lastElementChild, { viewBox: box.join(" ") });
    stage.classList.toggle("zoomed", !this.isWhole);
    this.#options.onMove();
    if (this.#options.isSlow) this.#stretch();
    else this.#paint();
  }

  // A thousand routes take too long to paint for each frame, so that waits until the view rests.
  #stretch() {
    const [x, y] = [0, 1].map((axis) => (this.#painted[axis] - this.#box[axis]) / this.pixel);
    stage.firstElementChild.style.transform = `translate(${x}px, ${y}px) scale(${this.#painted[2] / this.#box[2]})`;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#paint(), 200);
  }

  #paint() {
    clearTimeout(this.#timer);
    this.#painted = this.#box;
    this.#options.onPaint();
    assign(stage.firstElementChild, { viewBox: this.#box.join(" ") }).style.transform = "";
  }
}
