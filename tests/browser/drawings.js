// Drawings by the real binary, each of one layout as a grid or as a roadmap.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");
// `cargo xtask test` builds it.
const fewest = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/fewest");
const folder = mkdtempSync(join(tmpdir(), "fewest-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const range = (count) => [...Array(count).keys()];

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// The agents go from the first cell of their paths to the last, in an empty room.
function draw(name, ground, [width, height], paths, { isChecked }) {
  const cells = range(width).flatMap((x) => range(height).map((y) => [x, y]));
  const edges = cells.flatMap(([x, y]) => [[x - 1, y], [x, y - 1]].filter((to) => !to.includes(-1)).map((to) => [`${[x, y]}`, `${to}`]));
  const vertices = Object.fromEntries(cells.map((cell) => [cell, cell]));
  const isGrid = ground === "grid";
  const room = isGrid ? { map: { dimensions: [width, height], obstacles: [] } } : { roadmap: { undirected: true, vertices, edges } };
  const place = (cell) => (isGrid ? cell : `${cell}`);
  const agents = paths.map((path) => ({ start: place(path[0]), goal: place(path.at(-1)) }));
  const visit = ([x, y], t) => (isGrid ? { x, y, t } : { v: `${[x, y]}`, t });
  const schedule = Object.fromEntries(paths.map((path, agent) => [`agent${agent}`, path.map(visit)]));

  const svg = join(folder, `${name}-${ground}.svg`);
  const args = ["ghosts", "--scen", write("room.yaml", JSON.stringify({ ...room, agents })), "--svg", svg];
  if (isChecked) args.push("--check", write("plan.yaml", `schedule: ${JSON.stringify(schedule)}`));
  const ran = spawnSync(fewest, args, { encoding: "utf8" });
  assert.equal(ran.status, isChecked ? 1 : 0, ran.error ?? ran.stdout + ran.stderr);
  return svg;
}

// So many agents each go 20 steps to the right, in a room of 120 by 120.
export function crowd(ground, count) {
  const paths = range(count).map((y) => [[40, y], [60, y]]);
  return draw("crowd", ground, [120, 120], paths, { isChecked: false });
}

// Two agents pass through each other at time 2, each having started on the other's goal.
export function collision(ground) {
  const paths = [range(5).map((x) => [x, 1]), range(5).map((x) => [4 - x, 1])];
  return draw("collision", ground, [5, 3], paths, { isChecked: true });
}
