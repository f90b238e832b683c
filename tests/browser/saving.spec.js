// Work comes back whole, whatever the tabs did.
import { readFileSync } from "node:fs";
import { EXAMPLE_MATCHER, EXAMPLE_RESULT, SM_80_DUMP, expect, manyKernels, test } from "./playground.js";
import { stallNextWrite } from "./store.js";

const MINE = "LoadGlobalMatcher(size=64)";
const THEIRS = "LoadGlobalMatcher(size=32)";

/** @param {import("./playground.js").Playground} app */
async function doOwnWork(app, name = "mine.sass") {
  await app.upload(name, SM_80_DUMP);
  await app.matcher.fill(MINE);
  await app.line(/LDG\.E\.64 R8/).click();
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  await app.doneSaving();
}

/** @param {import("./playground.js").Playground} app */
async function expectOwnWork(app, name = "mine.sass") {
  await expect(app.matcher).toHaveValue(MINE);
  await expect(app.dump).toContainText(name);
  await expect(app.regex).toContainText("sm_80");
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
}

test("work survives a reload, up to the last key", async ({ app, page }) => {
  await doOwnWork(app);
  await app.control("CUDA version").selectOption({ label: "12.8" });
  await app.control("Control codes").check();
  await app.mustLines.click();
  await app.mustButton("Must match", "Add selected").click();
  await app.doneSaving();
  // The page goes in the very task of the key, before the database can hear of it.
  const reloaded = page.waitForEvent("load");
  await app.control("Must match 1").evaluate((/** @type {HTMLTextAreaElement} */ box) => {
    box.value = "LDG.E.64 R98, [R2.64]";
    box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    IDBFactory.prototype.open = new Proxy(IDBFactory.prototype.open, { apply: () => ({}) });
    location.reload();
  });
  await reloaded;
  await expectOwnWork(app);
  await expect(app.regex).toContainText("CUDA 12.8");
  await expect(app.control("Control codes")).toBeChecked();
  await expect(app.control("Must match 1")).toHaveValue("LDG.E.64 R98, [R2.64]");
  await expect(await app.listWorkspaces()).toHaveCount(1);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a dump survives a reload that comes before it is stored", async ({ app, page }) => {
  await stallNextWrite(page, "dumps");
  await app.upload("mine.sass", SM_80_DUMP);
  await expect(page).toHaveTitle("stalled");
  for (const visit of ["from the journal", "from the store"]) {
    await page.reload();
    await expect(app.regex, visit).toContainText("sm_80");
    await app.doneSaving();
  }
});

test("a click in another tab erases no work", async ({ app, siteUrl }) => {
  const other = await app.newTab(siteUrl);
  await doOwnWork(app);
  await app.button("Save as check").click();
  await app.addCheck("wide loads");
  await app.button("Back to the playground").click();
  await app.doneSaving();
  await other.line(/EXIT/).first().click();
  await app.page.close();
  const later = await other.restart(siteUrl);
  await expectOwnWork(later);
  await later.button("Save as check").click();
  await expect(later.checkFile).toHaveValue(/wide loads/);
  await expect(await later.listWorkspaces()).toHaveCount(1);
});

for (const hasLocks of [true, false]) {
  test(`two tabs on one workspace keep both edits, ${hasLocks ? "with" : "without"} locks`, async ({ app, page, context, siteUrl }) => {
    if (!hasLocks) await context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "locks"));
    await page.reload();
    await doOwnWork(app);
    const other = await app.newTab(siteUrl);
    await expectOwnWork(other);
    await other.matcher.fill(THEIRS);
    await other.doneSaving();
    await app.matcher.fill("StoreGlobalMatcher()");
    await expect((hasLocks ? other : app).page.getByText("go into a copy")).toBeVisible();
    await app.doneSaving();
    await other.page.reload();
    await expect(other.matcher).toHaveValue(THEIRS);
    await expect(await other.listWorkspaces()).toHaveText([/StoreGlobalMatcher/, /size=32/]);
  });
}

test("work that begins from an example is saved", async ({ app, siteUrl }) => {
  await app.openExample();
  await doOwnWork(app);
  await expectOwnWork(await app.restart(siteUrl));
});

test("dumps of one name stay apart, and Back and Forward return to each workspace", async ({ app, page, siteUrl }) => {
  const sender = await app.newTab(siteUrl);
  await sender.upload("kernel.sass", "LDG.E R1, [R2.64] ;\nEXIT ;");
  await sender.matcher.fill(THEIRS);
  const link = await sender.copyLink();
  await sender.page.close();
  await page.bringToFront();

  await doOwnWork(app, "kernel.sass");
  await page.goto(link);
  await expect(app.matcher).toHaveValue(THEIRS);
  await app.upload("kernel.sass", manyKernels(5));
  await expect(app.result).toHaveText(/^5 matches/);
  expect(page.url()).toBe(siteUrl);
  await app.openExample();

  await page.goBack();
  await expect(app.result).toHaveText(/^5 matches/);
  await app.button("kernel.sass").click();
  await expect(app.selectedLine).toContainText("LDG.E R1");
  await page.goBack();
  await expectOwnWork(app, "kernel.sass");
  await page.reload();
  await expectOwnWork(app, "kernel.sass");
  await page.goForward();
  await expect(app.matcher).toHaveValue(THEIRS);
  await expect(app.openDumps).toContainText("kernel.sass (2)");
});

test("a link replaces nothing, and reloading it makes no second workspace", async ({ app, page }) => {
  const link = await app.copyLink();
  await doOwnWork(app);
  await page.goto(link);
  await expect(app.result).toHaveText(EXAMPLE_RESULT);
  await app.doneSaving();
  await page.reload();
  await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
  expect(page.url()).toBe(link);
  await expect(await app.listWorkspaces()).toHaveText([/Link: vector_loads\.sass/, /mine\.sass/]);
  await app.button("Close").click();
  await app.openWorkspace("mine.sass");
  await expectOwnWork(app);
});

test("compared dumps, a large one and an AMD object all come back whole", async ({ app, siteUrl }) => {
  const object = readFileSync(new URL("../../web/gallery/amd_loads.gfx803.hsaco", import.meta.url));
  await app.uploadAll({ "amd.hsaco": object, "old.sass": SM_80_DUMP, "library.sass": manyKernels(400) });
  await expect(app.result).toHaveText(/^1,200 matches/);
  await app.button("Compare").click();
  await app.button("Line by line").click();
  await app.control("Before dump").selectOption({ label: "amd.hsaco" });

  const later = await app.restart(siteUrl);
  await expect(later.result).toHaveText(/^1,200 matches/);
  await expect(later.control("Before dump").locator(":checked")).toHaveText("amd.hsaco");
  await later.upload("next.sass", SM_80_DUMP);
  await expect(later.openDumps.getByRole("button", { name: /^Close/ })).toHaveCount(4);
  await later.button("amd.hsaco").click();
  await later.line(/s_/).first().click();
  await later.selection.getByText("Kernel header").click();
  await expect(later.rows("Kernel header").filter({ hasText: "WIVgprCount" })).toBeVisible();
});

test("Undo covers closing and opening a dump", async ({ app }) => {
  await doOwnWork(app);
  await app.upload("other.sass", manyKernels(2));
  await app.button("Close mine.sass").click();
  await app.button("Undo").click();
  await expect(app.openDumps).toContainText("mine.sass");
  await expect(app.result).toHaveText(/^4 matches/);
  await app.button("Undo").click();
  await expect(app.openDumps).toBeHidden();
  await expectOwnWork(app);
  await app.button("Redo").click();
  await expect(app.result).toHaveText(/^4 matches/);
});

/** Lets each load show its first kernels, and then holds it until the result is called.
 * @param {import("./playground.js").Playground} app */
async function holdLoads(app) {
  const release = await app.page.workers()[0].evaluateHandle(() => {
    const { read } = ReadableStreamBYOBReader.prototype;
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(null)));
    ReadableStreamBYOBReader.prototype.read = new Proxy(read, {
      async apply(...call) {
        const result = await Reflect.apply(...call);
        if (result.done) await released;
        // Long enough for the worker to tell the page of what it has.
        else await new Promise((resolve) => setTimeout(resolve, 500));
        return result;
      },
    });
    return release;
  });
  await app.actAtOnce();
  return () => release.evaluate((release) => release());
}

test("a file opened during a load waits its turn", async ({ app, page }) => {
  const release = await holdLoads(app);
  await app.upload("first.sass", manyKernels(2));
  await expect(page.getByText("Reading first.sass")).toBeVisible();
  await app.upload("second.sass", manyKernels(3));
  await release();
  await expect(app.result).toHaveText(/^9 matches in 6 of 9 kernels$/);
  await expect(app.openDumps).toContainText("first.sass");
});

test("Cancel gives back the filter and the place", async ({ app }) => {
  await app.upload("mine.sass", manyKernels(60));
  await app.choose("Group by", "opcode");
  await app.bars.first().click();
  await app.line(/LDG/).nth(2).click();
  await expect(app.selection).toContainText("Match 2 of 2");
  await app.listing.evaluate((listing) => listing.scrollTo(0, 2000));
  await expect(app.selectedLine).toBeHidden();

  await holdLoads(app);
  await app.upload("slow.sass", manyKernels(20));
  await expect(app.result).toContainText("so far");
  await app.button("Cancel").click();
  await expect(app.button("Show all lines")).toBeVisible();
  await expect(app.selection).toContainText("Match 2 of 2");
  await expect(app.listing).toHaveJSProperty("scrollTop", 2000);
});
