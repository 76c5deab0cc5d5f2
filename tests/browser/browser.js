// Chromium, and what a test needs to look at a page and to touch it.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  // Chromium refuses to start as root with its sandbox on.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
const darkroom = await browser.newPage();
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };

// With reduced motion the player opens paused, so no test races its clock.
export async function open(test, file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, reducedMotion: "reduce", offline: true, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

export const box = (page, selector) => page.locator(selector).first().evaluate((it) => it.getBoundingClientRect().toJSON());

export async function middle(page, selector) {
  const { x, y, width, height } = await box(page, selector);
  return { x: x + width / 2, y: y + height / 2 };
}

// How many pixels of an element's box have each channel between those of two colours.
export async function pixels(page, selector, [least, most = least]) {
  const picture = await page.screenshot({ clip: await box(page, selector) });
  const count = async ([bytes, least, most]) => {
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const isWithin = (at) => least.every((low, channel) => low <= data[at + channel] && data[at + channel] <= most[channel]);
    return data.filter((_, at) => at % 4 === 0 && isWithin(at)).length;
  };
  return darkroom.evaluate(count, [new Uint8Array(picture), least, most]);
}

// Each finger goes from its first point to its second.
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  for (let tenth = 0; tenth <= 10; tenth++) {
    const along = (from, to) => from + ((to - from) * tenth) / 10;
    const touchPoints = fingers.map(([from, to], id) => ({ id, x: along(from.x, to.x), y: along(from.y, to.y) }));
    await session.send("Input.dispatchTouchEvent", { type: tenth ? "touchMove" : "touchStart", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
