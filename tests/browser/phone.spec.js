// A phone: a small screen, and a finger.
import { expect, test } from "./playground.js";

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

test("a link shows the matcher, the answer and the line on the first screen", async ({ app, page }) => {
  await app.matcher.fill("findall(interleaved_instructions_are(like('LDG.128 $x, *'), like('STG')))");
  const reader = await app.newTab(await app.copyLink());
  for (const part of [reader.matcher, reader.result, reader.page.locator(".glance", { hasText: "LDG.E.128" })]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("every control is large enough for a finger", async ({ app, page }) => {
  await expect(app.captures).toBeVisible();
  const small = await page.locator("button, select, summary, .checkbox, input[type=text], input[type=search]").evaluateAll((all) =>
    all.filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 44).map((each) => each.outerHTML),
  );
  expect(small).toEqual([]);
  expect((await app.selectedLine.boundingBox())?.height).toBe(44);
});

test("a tap explains a word of a line, and a field of the form", async ({ app, page }) => {
  await app.line(/LDG\.E\.64/).first().getByText("LDG", { exact: true }).tap();
  await expect(page.getByRole("tooltip")).toContainText("Loads from global memory");
  await page.locator(".field-label", { hasText: "readonly" }).tap();
  await expect(page.getByRole("tooltip")).toContainText("CONSTANT");
});

test("a lesson that is tapped comes into view", async ({ app, page }) => {
  await app.button("Learn").tap();
  await page.getByRole("button", { name: /^4\. / }).tap();
  await expect(page.getByText("finds steps in order")).toBeInViewport();
});

test("a changed line stands under the one that it replaces, and nothing scrolls sideways", async ({ app, page }) => {
  await app.uploadAll({ "old.sass": "LDG.E R4, [R2.64]\nEXIT", "new.sass": "LDG.E.128 R4, [R2.64]\nEXIT" });
  await app.button("Compare").tap();
  await app.button("Line by line").tap();
  const table = page.getByRole("table", { name: "Aligned lines" });
  await expect(table.getByRole("cell")).toHaveText([/− LDG\.E R4/, /\+ LDG\.E\.128/, /EXIT/]);
  expect(await table.evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
});

test("a pinch zooms the graph, and not the page", async ({ app, page }) => {
  await app.button("Graph").tap();
  const frame = page.getByRole("group", { name: "Blocks" });
  await frame.locator(".node").first().waitFor();
  await frame.scrollIntoViewIfNeeded();
  const width = async () => (await frame.locator("svg").boundingBox())?.width ?? 0;
  const before = await width();
  const y = Math.max((await frame.boundingBox())?.y ?? 0, 0) + 100;
  const fingers = await page.context().newCDPSession(page);
  const apart = (/** @type {number} */ spread) => [-1, 1].map((side) => ({ x: 195 + (side * spread) / 2, y }));
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: apart(100) });
  for (const spread of [140, 170, 200]) {
    await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: apart(spread) });
  }
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await width()) / before).toBeCloseTo(2, 1);
  expect(await page.evaluate(() => visualViewport?.scale)).toBe(1);
});
