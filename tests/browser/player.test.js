// The player of `fewest ghosts --svg`, driven by mouse, keys and touch.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { PHONE, box, middle, open, pixels, swipe } from "./browser.js";
import { collision, crowd, write } from "./drawings.js";

const RING = [[0xf0, 0x30, 0x3a]];
// Nothing else on a map is as pale as a ghost's eyes.
const EYES = [[200, 200, 200], [255, 255, 255]];
const FLOOR = ".scenery > rect";

const text = (page, selector) => page.locator(selector).textContent();
const shifted = ({ x, y }, across, down = 0) => ({ x: x + across, y: y + down });
const near = (found, wanted, by = 2) => assert.ok(Math.abs(found - wanted) <= by, `${found} is not near ${wanted}`);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function drag({ mouse }, from, to) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

// Over 100 agents are drawn in another way.
for (const [ground, count] of [["grid", 120], ["roadmap", 40]]) {
  const [many, broken] = [crowd(ground, count), collision(ground)];

  test(`${ground}: by mouse`, async (t) => {
    const page = await open(t, many);
    for (const button of [".forward", ".forward", ".back"]) await page.click(button);
    assert.equal(await text(page, ".time"), "1 / 20");
    const slider = await middle(page, ".slider");
    await drag(page, shifted(slider, -60), slider);
    assert.equal(await text(page, ".time"), "10 / 20");

    const [whole, centre] = [await box(page, FLOOR), await middle(page, ".stage")];
    await page.mouse.move(centre.x, centre.y);
    await page.mouse.wheel(0, -400);
    await page.waitForFunction(([floor, width]) => document.querySelector(floor).getBoundingClientRect().width > 2 * width, [FLOOR, whole.width]);
    const zoomed = await box(page, FLOOR);
    await drag(page, centre, shifted(centre, 50, -30));
    near((await box(page, FLOOR)).x, zoomed.x + 50);
    near((await box(page, FLOOR)).y, zoomed.y - 30);
    await page.click(".fit");
    near((await box(page, FLOOR)).width, whole.width);

    // Half way, an agent is at the middle of its route.
    const agent = await middle(page, ".routes > :nth-child(8)");
    await page.mouse.click(agent.x, agent.y);
    assert.match(await text(page, ".caption"), /^7: .*40, ?7.* to .*60, ?7/);
  });

  test(`${ground}: by keys`, async (t) => {
    const page = await open(t, many);
    await press(page, "End", "Shift+ArrowLeft", "ArrowRight");
    assert.equal(await text(page, ".time"), "11 / 20");
    const whole = await box(page, FLOOR);
    await press(page, "+", "+", "+");
    const zoomed = await box(page, FLOOR);
    near(zoomed.width, 1.5 ** 3 * whole.width);
    await press(page, "s");
    near((await box(page, FLOOR)).y, zoomed.y - 80);

    await press(page, "f", "/", "3", "7", "Enter");
    assert.match(await text(page, ".caption"), /^37: /);
    assert.equal(await text(page, ".time"), "11 / 20", "digits in the field are not shortcuts");
    const [centre, number] = [await middle(page, ".stage"), await middle(page, ".numbers :text-is('37')")];
    near(number.x, centre.x);
    near(number.y, centre.y);
    await press(page, "/", "9", "9", "9");
    assert.equal(await text(page, ".caption"), `No agent 999: the last is ${count - 1}`);

    await press(page, "Escape");
    for (const control of ["back", "toggle", "forward", "slider", "search", "zoom-out", "zoom-in", "fit"]) {
      await press(page, "Tab");
      assert.equal(await page.evaluate(() => document.activeElement.className), control);
    }
    await page.focus(".toggle");
    await press(page, "Home", "Space");
    await page.waitForFunction(() => document.querySelector(".slider").value > 0);
  });

  test(`${ground}: by touch, on a phone`, async (t) => {
    const page = await open(t, many, PHONE);
    assert.equal(await page.evaluate(() => innerWidth), PHONE.viewport.width);
    const whole = await box(page, FLOOR);
    near(whole.width, PHONE.viewport.width, 20);
    await page.tap(".forward");
    assert.equal(await text(page, ".time"), "1 / 20");
    const slider = await middle(page, ".slider");
    await swipe(page, [shifted(slider, -60), slider]);
    assert.equal(await text(page, ".time"), "10 / 20");

    const centre = await middle(page, ".stage");
    await swipe(page, ...[-1, 1].map((side) => [shifted(centre, 40 * side), shifted(centre, 120 * side)]));
    const zoomed = await box(page, FLOOR);
    near(zoomed.width, 3 * whole.width);
    await swipe(page, [centre, shifted(centre, 70, 40)]);
    near((await box(page, FLOOR)).x, zoomed.x + 70);
    near((await box(page, FLOOR)).y, zoomed.y + 40);

    await page.fill(".search", "30");
    await page.fill(".search", "");
    const agent = await middle(page, ".numbers :text-is('31')");
    await page.touchscreen.tap(agent.x, agent.y);
    assert.match(await text(page, ".caption"), /^31: /);
  });

  test(`${ground}: a collision is ringed only at its time, and hides no agent`, async (t) => {
    const page = await open(t, broken);
    assert.equal(await text(page, ".time"), "2 / 4");
    const together = await pixels(page, ".stage .agents", EYES);
    for (const [key, isRinged] of [["ArrowRight", false], ["b", true], ["ArrowLeft", false]]) {
      await press(page, key);
      assert.equal((await pixels(page, ".stage", RING)) > 0, isRinged, key);
    }
    const apart = await pixels(page, ".stage .agents", EYES);
    assert.ok(together > 0.8 * apart, `${together} pixels of eyes, of ${apart}`);
    // The second agent stands on the goal of the one that is picked.
    await press(page, "Home", "ArrowDown");
    assert.ok((await pixels(page, ".agents > :nth-child(2)", EYES)) > 0.3 * apart);
  });

  test(`${ground}: with no script it is an animated picture`, async (t) => {
    const plain = readFileSync(broken, "utf8").replace(/<script>.*<\/script>/s, "");
    const page = await open(t, write("page.html", `${plain}<img src="${basename(broken)}">`), { colorScheme: "dark" });
    assert.ok((await pixels(page, "img", [[255, 255, 255]])) > 50, "the eyes are drawn");
    for (const time of [1, 2, 3]) {
      await page.$eval("svg", (svg, seconds) => (svg.pauseAnimations(), svg.setCurrentTime(seconds)), 1.2 + time / 2);
      assert.equal((await pixels(page, ".scenery > rect", RING)) > 0, time === 2, `time ${time}`);
    }
  });
}

test("it follows the colour scheme", async (t) => {
  const page = await open(t, collision("grid"));
  for (const [colorScheme, paper] of [["dark", [[0, 0, 0], [60, 60, 80]]], ["light", [[210, 210, 210], [255, 255, 255]]]]) {
    await page.emulateMedia({ colorScheme });
    const { width, height } = await box(page, ".bar");
    assert.ok((await pixels(page, ".bar", paper)) > 0.8 * width * height, colorScheme);
  }
});

test("it plays at once, unless motion is unwanted", async (t) => {
  const page = await open(t, crowd("grid", 2), { reducedMotion: "no-preference" });
  await page.waitForFunction(() => document.querySelector(".slider").value > 0);
  await press(page, "Space");
  assert.equal(await page.getAttribute(".toggle", "aria-label"), "Play");
});
