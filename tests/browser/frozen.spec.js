// What a release once wrote must open in every later one. Never edit the samples: add new ones.
import { readFileSync } from "node:fs";
import { expect, test } from "./playground.js";
import { fillStore } from "./store.js";

/** @param {string} name */
const sample = (name) => readFileSync(new URL(`../frozen/${name}`, import.meta.url), "utf8");

/** @param {import("./playground.js").Playground} app */
async function expectFrozenMatcher(app) {
  await expect(app.matcher).toHaveValue("LoadGlobalMatcher(size=64)");
  await expect(app.control("Flavor")).toHaveValue("reprospect");
  await expect(app.regex).toContainText("sm_86, CUDA 12.8");
  await expect(app.control("Must match 1")).toHaveValue("LDG.E.64 R6, [R2.64]");
  await expect(app.control("Must not match 1")).toHaveValue("LDG.E R6, [R2.64]");
  await expect(app.mustLines).toContainText("2 of 2 as expected");
  await expect(app.result).toHaveText(/^2 matches/);
}

test("a link of version 1 opens", async ({ app, page, siteUrl }) => {
  await page.goto(siteUrl + sample("link-v1.txt").trim());
  await expectFrozenMatcher(app);
  await expect(app.dump).toContainText("frozen.sass");
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
});

test("a save of version 1 opens, and becomes a workspace", async ({ app, page }) => {
  await app.reloadWith(sample("save-v1.json"));
  await expectFrozenMatcher(app);
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  await expect(app.control("Excerpt")).toContainText("20,000");
  await app.doneSaving();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.reload();
  await expectFrozenMatcher(app);
  await expect(app.control("Excerpt")).toContainText("20,000");
  await app.button("Save as check").click();
  await expect(app.checkFile).toHaveValue(sample("checks-v1.toml"));
});

test("a link of version 2 opens", async ({ app, page, siteUrl }) => {
  await page.goto(siteUrl + sample("link-v2.txt").trim());
  await expect(app.regex).toContainText("sm_90a, CUDA 12.8");
  await expect(app.selectedLine).toContainText("LDG");
  await page.goto(siteUrl + sample("link-v2-excerpt.txt").trim());
  await expect(app.control("Excerpt")).toContainText("93 of 3,001 instructions");
});

/** @param {import("./playground.js").Playground} app */
async function expectFrozenWorkspace(app) {
  await expectFrozenMatcher(app);
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  await expect(app.control("Control codes")).toBeChecked();
  await app.button("frozen.sass (2)").click();
  await expect(app.selectedLine).toContainText("EXIT");
  await app.button("Save as check").click();
  await expect(app.checkFile).toHaveValue(sample("checks-v1.toml"));
  await expect(await app.listWorkspaces()).toHaveText([/Frozen work/]);
}

test("a workspace file of version 2 opens", async ({ app }) => {
  await app.upload("frozen.sassmatch", sample("workspace-v2.sassmatch"));
  await expectFrozenWorkspace(app);
});

test("a database of version 2 opens", async ({ app, page }) => {
  await fillStore(page, JSON.parse(sample("database-v2.json")));
  await page.reload();
  await expectFrozenWorkspace(app);
});

test("a check file of version 1 opens", async ({ app }) => {
  await app.upload("frozen.sass", JSON.parse(sample("save-v1.json")).listing);
  await app.button("Save as check").click();
  const buffer = Buffer.from(sample("checks-v1.toml"));
  await app.control("Open check file").setInputFiles({ name: "checks.toml", mimeType: "text/plain", buffer });
  await expect(app.checkOutcome).toHaveText("1 of 1 check passed. By kernel: 1 passed, 0 failed");
  await app.page.getByRole("button", { name: "pass: Loads 64 bits in copy" }).click();
  await app.button("Edit this matcher").click();
  await expectFrozenMatcher(app);
});

test.describe("release b502a61", () => {
  const expected = JSON.parse(sample("b502a61/expected.json"));
  const checkFile = sample("b502a61/checks.toml");

  /** @param {import("./playground.js").Playground} app */
  async function expectReleasedResult(app) {
    await expect(app.matcher).toHaveValue(expected.matcher);
    await expect(app.result).toHaveText(new RegExp(`^${expected.count} match`));
    await expect(app.dump).toContainText("kernels.sass");
  }

  test("its link opens", async ({ app, page, siteUrl }) => {
    await page.goto(siteUrl + sample("b502a61/link.txt").trim());
    await expectReleasedResult(app);
  });

  test("its saved work opens", async ({ app }) => {
    await app.reloadWith(JSON.parse(sample("b502a61/local-storage.json")).sassmatch);
    await expectReleasedResult(app);
    await app.button("Save as check").click();
    await expect(app.checkFile).toHaveValue(checkFile);
  });

  test("its check file opens, and passes", async ({ app }) => {
    await app.upload("kernels.sass", sample("b502a61/kernels.sass"));
    await app.button("Save as check").click();
    const buffer = Buffer.from(checkFile);
    await app.control("Open check file").setInputFiles({ name: "checks.toml", mimeType: "text/plain", buffer });
    await expect(app.checkOutcome).toHaveText("1 of 1 check passed. By kernel: 1 passed, 0 failed");
    await app.page.getByRole("button", { name: /^pass: copies stay copies/ }).click();
    await app.button("Edit this matcher").click();
    await expectReleasedResult(app);
  });
});
