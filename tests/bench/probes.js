// Single measurements. Clocks run inside the page, so that the driver's delays do not count.
import path from "node:path";

/** @typedef {import("../browser/playground.js").Playground} Playground */

const PAUSE_MS = 300;

/** Waits for the result, then pauses as a user would. @param {Playground} app */
export async function settled(app) {
  await app.result.and(app.page.locator("[aria-busy=false]")).waitFor();
  await app.page.waitForTimeout(PAUSE_MS);
}

/** Drops a file from the disk on the page. @param {Playground} app @param {string} file */
export async function timeDrop(app, file) {
  const clock = await app.dump.evaluateHandle(
    (dump, { result, name }) => ({
      /** @type {Promise<{ firstKernelsMs: number, wholeMs: number, count: number }>} */
      times: new Promise((resolve) => {
        let [dropped, firstKernelsMs] = [0, 0];
        addEventListener("drop", (event) => (dropped = event.timeStamp), { capture: true });
        new MutationObserver((_, observer) => {
          if (!firstKernelsMs && dump.textContent?.includes(name)) firstKernelsMs = performance.now() - dropped;
          if (!firstKernelsMs || result?.ariaBusy !== "false") return;
          observer.disconnect();
          const count = parseInt(result.textContent?.replaceAll(",", "") ?? "");
          resolve({ firstKernelsMs, wholeMs: performance.now() - dropped, count });
        }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      }),
    }),
    { result: await app.result.elementHandle(), name: path.basename(file) },
  );
  const session = await app.page.context().newCDPSession(app.page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  }
  return clock.evaluate((clock) => clock.times);
}

/** From the input event to a final count that differs. @param {Playground} app @param {string} matcher */
export async function timeEdit(app, matcher) {
  const clock = await app.result.evaluateHandle((result) => ({
    /** @type {Promise<number>} */
    time: new Promise((resolve) => {
      const before = result.textContent;
      let edited = 0;
      addEventListener("input", (event) => (edited = event.timeStamp), { capture: true, once: true });
      new MutationObserver((_, observer) => {
        if (result.ariaBusy !== "false" || result.textContent === before) return;
        observer.disconnect();
        resolve(performance.now() - edited);
      }).observe(result, { subtree: true, childList: true, characterData: true, attributes: true });
    }),
  }));
  // Whatever else the driver has to do is done first, or it would compete for the processor.
  const time = clock.evaluate((clock) => clock.time);
  await app.matcher.selectText();
  await app.page.waitForTimeout(PAUSE_MS);
  await app.page.keyboard.insertText(matcher);
  return time;
}

/** WebAssembly memory never shrinks, so its size is its peak. @param {Playground} app */
export async function workerBytes({ page }) {
  const bindings = new URL((await page.locator("[data-bindings]").getAttribute("data-bindings")) ?? "", page.url());
  // Starting the module a second time only returns its exports.
  const memorySize = async (/** @type {string} */ url) => (await (await import(url)).default()).memory.buffer.byteLength;
  return page.workers()[0].evaluate(memorySize, bindings.href);
}

/**
 * The longest task on the page's thread, in milliseconds, from Chromium's trace.
 * @param {import("@playwright/test").Browser} browser @param {Playground} app @param {() => Promise<unknown>} activity
 */
export async function longestTask(browser, app, activity) {
  await browser.startTracing(app.page, { categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"] });
  await app.page.evaluate(() => void performance.mark("page's thread"));
  await activity();
  await app.page.waitForSelector("html:not([data-busy])");
  await app.page.waitForTimeout(PAUSE_MS);
  /** @type {{ name: string, pid: number, tid: number, dur?: number }[]} */
  const events = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const mark = events.find(({ name }) => name === "page's thread");
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && pid === mark?.pid && tid === mark.tid);
  if (tasks.length === 0) throw new Error("the trace holds no task of the page's thread");
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}
