import { EXAMPLE_MATCHER, EXAMPLE_RESULT, SM_80_DUMP, expect, manyKernels, test } from "./playground.js";

const MINE = "LoadGlobalMatcher(size=64)";
/** Longer than the page waits before it saves. */
const SAVE_PAUSE_MS = 1000;

/** @param {import("./playground.js").Playground} app */
async function doOwnWork(app) {
  await app.upload("mine.sass", SM_80_DUMP);
  await app.matcher.fill(MINE);
  await expect.poll(() => app.stored()).toMatch(/size=64.*mine\.sass/);
}

test("work survives a reload, up to the last key", async ({ app, page }) => {
  await doOwnWork(app);
  await app.control("CUDA version").selectOption({ label: "12.8" });
  await app.line(/LDG\.E\.64 R8/).click();
  await app.mustLines.click();
  await app.mustButton("Must match", "Add selected").click();
  await expect(app.mustLines).toContainText("1 of 1");
  await page.reload();
  await expect(app.matcher).toHaveValue(MINE);
  await expect(app.dump).toContainText("mine.sass");
  await expect(app.regex).toContainText("sm_80, CUDA 12.8");
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  await expect(app.control("Must match 1")).toHaveValue(/LDG\.E\.64 R8/);
});

test("a large dump comes back as an excerpt, and says so on every visit", async ({ app, page }) => {
  const note = page.getByText("saved excerpt of library.sass");
  await app.upload("library.sass", manyKernels(400));
  await expect.poll(() => app.stored()).toMatch(/"excerpt_of":\d/);
  await expect(note).toBeHidden();
  for (const size of [64, 32]) {
    await page.reload();
    await expect(note).toBeVisible();
    await app.matcher.fill(`LoadGlobalMatcher(size=${size})`);
    await expect.poll(() => app.stored()).toContain(`size=${size}`);
  }
  await app.upload("library.sass", manyKernels(400));
  await expect(app.result).toHaveText(/^400 matches/);
  await expect(note).toBeHidden();
});

test("a link replaces saved work only when told to", async ({ app, page, siteUrl }) => {
  const link = await app.copyLink();
  await doOwnWork(app);
  const saved = await app.stored();
  for (const afresh of [false, true]) {
    await page.goto(link);
    if (afresh) await page.reload();
    await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
    await app.matcher.fill("LoadGlobalMatcher(size=32)");
    await page.waitForTimeout(SAVE_PAUSE_MS);
    expect(await app.stored()).toBe(saved);
    await app.button("Back to my work").click();
    await expect(app.matcher).toHaveValue(MINE);
    await expect(app.regex).toContainText("sm_80");
    expect(page.url()).toBe(siteUrl);
  }
  await page.goto(link);
  await app.button("Replace my work with this").click();
  await expect.poll(() => app.stored()).toMatch(/size=128.*vector_loads/);
  await page.reload();
  await expect(app.result).toHaveText(EXAMPLE_RESULT);
});

for (const [kind, text] of Object.entries({ damaged: '{"version":1,"matc', newer: '{"version":99}' })) {
  test(`a ${kind} save stays until it is discarded`, async ({ app, page }) => {
    await app.reloadWith(text);
    await expect(page.getByText("Nothing is being saved")).toBeVisible();
    await app.matcher.fill(MINE);
    await page.waitForTimeout(SAVE_PAUSE_MS);
    expect(await app.stored()).toBe(text);
    expect((await app.saved(() => app.button("Download it").click())).lines).toEqual([text]);
    await app.button("Discard it").click();
    await expect.poll(() => app.stored()).toContain(MINE);
  });
}

test("full storage is said, until there is room again", async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await app.matcher.fill(MINE);
  await expect(page.getByText("storage is full")).toBeVisible();
  await page.evaluate(() => localStorage.clear());
  await app.matcher.fill("LoadGlobalMatcher(size=32)");
  await expect(page.getByText("storage is full")).toBeHidden();
});

test("storage that is off is said, and the page works", async ({ app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    }),
  );
  await page.reload();
  await expect(page.getByText("storage is turned off")).toBeVisible();
  await expect(app.result).toHaveText(EXAMPLE_RESULT);
});
