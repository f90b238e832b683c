// Measures the built site in Chromium, and prints JSON: `size`, or `use DUMP MATCHER`.
import path from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { Playground } from "../browser/playground.js";
import { launchOptions, serveSite } from "../browser/site.js";
import { longestTask, settled, timeDrop, timeEdit, workerBytes } from "./probes.js";

const LOADS = 3;
const EDITS = 5;
const OTHER_MATCHER = "StoreGlobalMatcher(size=32)";

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const newPage = () => browser.newPage({ viewport: { width: 1360, height: 860 } });

/** @param {import("@playwright/test").Page} page */
async function visit(page) {
  await page.goto(site.url);
  const app = new Playground(page);
  await app.captures.waitFor();
  return app;
}

/** @param {string} matcher */
async function openWith(matcher) {
  const app = await visit(await newPage());
  await app.matcher.fill(matcher);
  await settled(app);
  return app;
}

async function size() {
  const page = await newPage();
  /** @type {Set<string>} */
  const urls = new Set();
  page.context().on("request", (request) => urls.add(request.url()));
  await settled(await visit(page));
  let gzippedBytes = 0;
  for (const url of urls) gzippedBytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return { gzippedBytes };
}

/** @param {string} dump @param {string} matcher */
async function times(dump, matcher) {
  const app = await openWith(matcher);
  const load = await timeDrop(app, dump);
  await settled(app);
  const count = parseInt((await app.result.innerText()).replaceAll(",", ""));
  const edits = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await timeEdit(app, OTHER_MATCHER);
    await settled(app);
    edits.push(await timeEdit(app, matcher));
    await settled(app);
  }
  const editMs = edits.sort((a, b) => a - b)[EDITS >> 1];
  const measured = { ...load, count, editMs, workerBytes: await workerBytes(app) };
  await app.page.close();
  return measured;
}

/** Apart from the times, because tracing slows the page. @param {string} dump @param {string} matcher */
async function longestTasks(dump, matcher) {
  const app = await openWith(matcher);
  const loading = await longestTask(browser, app, () => timeDrop(app, dump));
  const typing = await longestTask(browser, app, async () => {
    await app.matcher.clear();
    await app.matcher.pressSequentially(matcher, { delay: 40 });
  });
  const scrolling = await longestTask(browser, app, async () => {
    await scroll(app, app.kernels.first());
    await app.button("Next match").click();
    await scroll(app, app.listing);
  });
  return { loading, typing, scrolling };
}

/** @param {Playground} app @param {import("@playwright/test").Locator} over */
async function scroll(app, over) {
  await over.hover();
  for (let turn = 0; turn < 40; turn++) await app.page.mouse.wheel(0, turn % 2 ? 300 : 20_000);
}

/** @param {string} dump @param {string} matcher */
async function use(dump, matcher) {
  const runs = [];
  for (let load = 0; load < LOADS; load++) runs.push(await times(dump, matcher));
  return {
    ...runs.sort((a, b) => a.wholeMs - b.wholeMs)[0],
    editMs: Math.min(...runs.map((run) => run.editMs)),
    workerBytes: Math.max(...runs.map((run) => run.workerBytes)),
    longestTaskMs: await longestTasks(dump, matcher),
  };
}

try {
  const [what, dump, matcher] = process.argv.slice(2);
  console.log(JSON.stringify(what === "size" ? await size() : await use(path.resolve(dump), matcher)));
} finally {
  await browser.close();
  site.close();
}
