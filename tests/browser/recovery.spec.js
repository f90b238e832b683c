import { Playground, expect, manyKernels, test } from "./playground.js";

/** Without the `app` fixture, which would fail on the errors that these tests cause.
 * @param {import("@playwright/test").Page} page @param {string} siteUrl */
async function openTwo(page, siteUrl) {
  const app = new Playground(page);
  await page.goto(siteUrl);
  await app.uploadAll({ "a.sass": manyKernels(2), "b.sass": manyKernels(1) });
  await app.button("a.sass").click();
  await app.matcher.fill("LoadGlobalMatcher(size=64)");
  await expect(app.result).toHaveText(/^4 matches/);
  return app;
}

/** @param {import("@playwright/test").Page} page */
async function killWorker(page) {
  const [worker] = page.workers();
  const closed = new Promise((resolve) => worker.once("close", resolve));
  await worker.evaluate(() => void setTimeout(() => reportError(new Error("out of memory")), 50));
  await closed;
}

test("a worker that dies is restarted with the matcher and every dump", async ({ page, siteUrl }) => {
  const app = await openTwo(page, siteUrl);
  await killWorker(page);
  await expect(app.alert).toContainText("was restarted");
  await expect(app.matcher).toHaveValue("LoadGlobalMatcher(size=64)");
  await app.matcher.fill("LoadGlobalMatcher(size=128)");
  await expect(app.result).toHaveText(/^6 matches/);
  await expect(app.button("a.sass")).toHaveAttribute("aria-pressed", "true");
  await app.button("b.sass").click();
  await expect(app.result).toHaveText(/^3 matches/);
});

test("a second death on the same input waits for new input", async ({ page, siteUrl }) => {
  const app = await openTwo(page, siteUrl);
  await killWorker(page);
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(app.result).toHaveAttribute("aria-busy", "false");
  await killWorker(page);
  await expect(app.alert).toContainText("keeps stopping");
  expect(page.workers()).toHaveLength(0);
  await app.matcher.fill("LoadGlobalMatcher(size=128)");
  await expect(app.result).toHaveText(/^6 matches/);
  await expect(app.button("b.sass")).toBeVisible();
});

test("a slow search can be cancelled, and the next one runs", async ({ app, page }) => {
  await app.upload("library.sass", manyKernels(1000));
  await expect(app.result).toHaveText(/^3,000 matches in [\d,]+ of 3,000 kernels$/);
  await expect(app.kernels.first()).not.toContainText("…");
  // The worker's clock races and its pauses grow long, so that the search cannot finish first.
  const normalPace = await page.workers()[0].evaluateHandle(() => {
    const [{ now }, { postMessage }] = [Date, MessagePort.prototype];
    let time = now();
    Date.now = () => (time += 200);
    MessagePort.prototype.postMessage = new Proxy(postMessage, {
      apply: (...call) => setTimeout(() => Reflect.apply(...call), 2000),
    });
    return () => void (MessagePort.prototype.postMessage = postMessage);
  });
  await app.actAtOnce();
  await app.matcher.fill("LoadGlobalMatcher(size=64)");
  await app.button("Cancel search").click();
  await expect(app.result).toContainText("before the search stopped");
  await expect(app.kernels.first()).toBeVisible();
  await app.button("Save CSV").click();
  await expect(app.alert).toContainText("Nothing was saved: the search stopped");
  await normalPace.evaluate((restore) => restore());
  await app.matcher.fill("LoadGlobalMatcher(size=32)");
  await expect(app.result).toHaveText(/^1,000 matches in 1,000 of 3,000 kernels$/);
});
