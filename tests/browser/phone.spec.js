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
  expect((await app.selectedLine.boundingBox())?.height).toBeGreaterThan(32);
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
