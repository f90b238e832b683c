import { EXAMPLE_MATCHER, SM_80_DUMP, expect, test } from "./playground.js";

test("hovering explains opcodes, modifiers, operands and control codes", async ({ app, page }) => {
  const [line, tip] = [app.line(/LDG\.E\.64/).first(), page.getByRole("tooltip")];
  await line.getByText("LDG", { exact: true }).hover();
  await expect(tip).toContainText("Loads from global memory");
  // A scroll that leaves the word where it is leaves its tip too.
  await app.listing.dispatchEvent("scroll");
  await expect(tip).not.toContainText("inferred");
  await line.locator(".modifier", { hasText: "64" }).hover();
  await expect(tip).toContainText("64 bits: two neighbouring registers. inferred");
  await line.locator(".register").last().hover();
  await expect(tip).toContainText("Address in R");
  await page.getByLabel(/control codes/i).check();
  await line.locator(".control").hover();
  await expect(tip).toContainText("until its result is written");
  await page.keyboard.press("Escape");
  await expect(tip).toBeHidden();
});

test("the keyboard reaches each word, and an unknown one has no entry", async ({ app, page }) => {
  await app.upload("new.sass", "/*0000*/ LDG.NEW.128 R4, desc[UR4][R2.64] ;");
  await app.line(/NEW/).click();
  await app.selection.getByText("What this line means").click();
  await expect(app.selection.getByRole("term")).toHaveText(["LDG", "128", "R4", "desc[UR4][R2.64]"]);
  await app.listing.focus();
  for (const [key, text] of [["e", "LDG opcode"], ["e", "128 modifier"], ["e", "R4 operand"], ["Shift+E", "128 modifier"]]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("tooltip")).toContainText(text);
  }
});

test("an example loads on demand, and Back returns to the user's own work", async ({ app, page }) => {
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).join());
  await app.upload("mine.sass", SM_80_DUMP);
  await expect(app.dump).toContainText("mine.sass");
  expect(await fetched()).not.toContain("gallery/");

  await app.button("Examples").click();
  const found = page.getByRole("group", { name: "Examples found" }).getByRole("button");
  await expect(found.nth(14)).toBeAttached();
  await app.control("Search examples").fill("toolkit");
  await expect(found).toHaveText(["Broken by a toolkit upgrade"]);
  await expect(page.getByRole("dialog")).toContainText("atomicMax(");
  expect(await fetched()).not.toContain(".sass");
  await app.button("sm_90, CUDA 12.6").click();
  await expect(app.result).toHaveText(/^1 match/);

  await app.button("Examples").click();
  await app.button("sm_90, CUDA 13.0").click();
  await expect(app.line(/REDG/)).toBeVisible();
  await expect(app.result).toHaveText(/^0 matches/);

  await page.goBack();
  await expect(app.result).toHaveText(/^1 match/);
  await page.goBack();
  await expect(app.dump).toContainText("mine.sass");
  await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
});

test("a damaged index is reported, and fetched again", async ({ app, page }) => {
  await page.route("**/index.json", (route) => route.fulfill({ body: "[{}]" }), { times: 1 });
  await app.button("Examples").click();
  await expect(app.alert).toContainText("Could not load index.json");
  await page.keyboard.press("Escape");
  await app.button("Examples").click();
  await expect(app.button("Virtual call")).toBeVisible();
});

test("each lesson checks its task as the user types", async ({ app, page }) => {
  const drawer = page.getByRole("region", { name: "Learn" });
  const progress = drawer.getByRole("status", { name: "Progress" });
  await app.button("Learn").click();
  for (const number of [1, 2, 3, 4, 5, 6, 7]) {
    const lesson = drawer.getByRole("button", { name: `${number}. ` });
    await lesson.click();
    await expect(app.dump).toContainText(`lesson ${number}`);
    await expect(progress).toHaveText(/^\d+ of \d+ kernels are right/);
    await expect(lesson).not.toContainText("done");
    await app.matcher.fill("like(");
    await expect(progress).toHaveText("The matcher has an error.");
    await drawer.getByText("One solution").click();
    await app.matcher.fill(await drawer.locator("pre").innerText());
    await expect(progress).toHaveText(/^Done/);
    await expect(lesson).toContainText("done");
  }
  await app.doneSaving();
  await page.reload();
  await app.button("Learn").click();
  await expect(drawer.getByText("✓ done")).toHaveCount(7);
  await expect(progress).toHaveText(/^Done/);
});

test("the reference gives options, defaults and an example that runs", async ({ app, page }) => {
  const drawer = page.getByRole("region", { name: "Learn" });
  await app.button("Learn").click();
  await app.button("Reference").click();
  await app.control("Search the reference").fill("AtomicCAS");
  await drawer.getByText("AtomicCASMatcher", { exact: true }).click();
  await expect(drawer.getByRole("term").filter({ hasText: "size" })).toHaveText("size = 64");
  await app.button("Try this example").click();
  await expect(app.matcher).toHaveValue(/^AtomicCASMatcher/);
  await expect(app.result).toHaveText(/^1 match/);
  await page.keyboard.press("Escape");
  await expect(drawer).toBeHidden();
  await expect(app.button("Learn")).toBeFocused();
});

test("examples are found by their source and by their opcodes", async ({ app, page }) => {
  await app.button("Examples").click();
  for (const [word, title] of [["float4", "Loads of a float4"], ["hmma.16816", "Spills"], ["STG.E.128", "Wide loads"]]) {
    await app.control("Search examples").fill(word);
    await expect(page.getByRole("group", { name: "Examples found" })).toContainText(title);
  }
});

test("an open example switches architecture, and keeps the user's matcher", async ({ app }) => {
  await app.openExample();
  await app.matcher.fill("like('RED')");
  await app.control("This example for").selectOption("sm_80, CUDA 13.0");
  await expect(app.dump).toContainText("upgrade.sm_80.sass");
  await expect(app.result).toHaveText(/^1 match/);
  await expect(app.openDumps).toBeHidden();
});

test("a slow example shows its progress, and stays shut if its dialog was closed", async ({ app, page }) => {
  /** @type {Promise<import("@playwright/test").Route>} */
  const held = new Promise((hold) => page.route("**/gallery/*.sass", hold));
  await app.button("Examples").click();
  await app.button("sm_90, CUDA 13.0").click();
  await expect(page.getByRole("progressbar", { name: "Opening the example" })).toBeVisible();
  await app.button("Close").click();
  const route = await held;
  await Promise.all([page.waitForEvent("requestfinished", (request) => request === route.request()), route.continue()]);
  await app.button("Kernels").click();
  await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
});

test("a lesson refuses a near miss, leads to the next, and hides the regex until it is the subject", async ({ app, page }) => {
  await app.button("Learn").click();
  await page.getByRole("button", { name: /^1\. / }).click();
  const progress = page.getByRole("status", { name: "Progress" });
  await app.matcher.fill("like('STG|STL')");
  await expect(progress).toHaveText("6 of 7 kernels are right.");
  await expect(app.regex).toBeHidden();
  await page.getByRole("button", { name: /^Next lesson/ }).click();
  await expect(app.matcher).toHaveValue("LoadGlobalMatcher()");

  await page.getByRole("button", { name: /^6\. / }).click();
  await app.matcher.fill("AtomicCASMatcher(operation=like('FMUL'))");
  await app.fixes.filter({ hasText: "size 32" }).click();
  await expect(progress).toHaveText(/^Done/);
  await page.getByRole("button", { name: /^8\. / }).click();
  await expect(app.regex).toBeVisible();
});
