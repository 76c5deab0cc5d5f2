// The picture makes way for a page of the browser's own controls, which know touch and focus.
const XHTML = "http://www.w3.org/1999/xhtml";
const isAlone = svg === document.documentElement;

function create(name, attributes, namespace = svg.namespaceURI) {
  return assign(document.createElementNS(namespace, name), attributes);
}

function assign(element, attributes) {
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  return element;
}

const player = new DOMParser().parseFromString(PAGE, "application/xml").documentElement;
const frame = create("foreignObject", { width: "100%", height: "100%" });
frame.append(player);
svg.append(frame);

const stage = find("stage");
["scenery", "cast"].forEach((name, layer) => {
  find(name).removeAttribute("transform");
  stage.children[layer].append(find(name));
});
find("heading").textContent = svg.querySelector("title").textContent;
if (breach >= 0) {
  find("alarm").firstChild.textContent = [...find("complaint").children].map((line) => line.textContent).join(" ");
  find("alarm").hidden = false;
}
svg.replaceChildren(...svg.querySelectorAll("style"), frame);
svg.removeAttribute("viewBox");
// Inside a page, the controls need room of their own.
assign(svg, { height: svg.height.baseVal.value + 170 });
assign(svg, { role: "group", "aria-label": find("heading").textContent }).classList.add("scripted");
if (isAlone) {
  document.title = find("heading").textContent;
  // Without this a phone lays the page out for a desktop, and shrinks it.
  svg.append(create("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }, XHTML));
}
