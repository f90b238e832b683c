import { expect, test } from "./playground.js";

test("next and previous walk the matches and wrap around", async ({ app }) => {
  await app.button("Next match").click();
  await expect(app.selectedLine).toContainText("LDG.E.128.CONSTANT");
  await app.button("Previous match").click();
  await expect(app.selectedLine).toContainText("[R6.64]");
  await app.button("Previous match").click();
  await expect(app.selectedLine).toContainText("LDG.E.128 R12, desc[UR4][R4.64]");
  await expect(app.selectedLine).toBeInViewport();
});

test("find and go to offset select a line, or say that there is none", async ({ app }) => {
  await app.control("Find in listing").fill("ldg.e.64");
  await app.page.keyboard.press("Enter");
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  await app.control("Go to offset").fill("a0");
  await app.page.keyboard.press("Enter");
  await expect(app.selectedLine).toContainText("LDG.E.64 R10");
  await app.control("Find in listing").fill("HMMA");
  await app.page.keyboard.press("Enter");
  await expect(app.dump).toContainText("No line holds “HMMA”");
});

test("the keyboard moves the selection", async ({ app }) => {
  await app.listing.press("Home");
  await expect(app.selectedLine).toContainText("0000");
  await app.listing.press("ArrowDown");
  await expect(app.selectedLine).toContainText("0010");
  await app.listing.press("n");
  await expect(app.selectedLine).toContainText("LDG.E.128");
});

test("offsets and control codes are optional", async ({ app }) => {
  await expect(app.selectedLine).toHaveText(/^00c0LDG/);
  await app.control("Offsets").uncheck();
  await expect(app.selectedLine).toHaveText(/^LDG/);
  await app.control("Control codes").check();
  await expect(app.selectedLine).toHaveText(/^B[-\d]{6}:R.:W.:.:S\d\d/);
});

test("both ends of a listing too tall for the browser can be reached", async ({ app }) => {
  await app.upload("tall.sass", `${"NOP ;\n".repeat(500_000)}EXIT ;\n`);
  await expect(app.dump).toContainText("500,001 instructions");
  await expect(app.line(/NOP/).first()).toBeInViewport();
  await expect(app.line(/LDG/)).toHaveCount(0);
  await app.listing.evaluate((listing) => listing.scrollTo(0, listing.scrollHeight));
  await expect(app.listing.getByText("EXIT")).toBeInViewport();
  expect(await app.listing.evaluate((listing) => listing.scrollHeight)).toBeLessThanOrEqual(8_000_000);
  await app.listing.press("Home");
  await expect(app.selectedLine).toBeInViewport();
});

test("a capture lights up in table, regex and listing, by pointer or focus", async ({ app }) => {
  const row = app.captures.getByRole("row", { name: /^opcode/ });
  await row.focus();
  await expect(app.selectedLine.locator(".lit")).toHaveText(["LDG"]);
  await expect(app.regex.locator(".group.lit").first()).toContainText("opcode");
  await row.blur();
  await expect(row).not.toHaveClass(/lit/);
  await app.selectedLine.getByText("LDG").hover();
  await expect(row).toHaveClass(/lit/);
});

test("the page fits 400 px", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await expect(app.captures).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
});

test("a miss takes one line, and goes with its dump", async ({ app, page }) => {
  await app.control("Go to offset").fill("ffff0");
  await app.control("Go to offset").press("Enter");
  const miss = page.getByText("No offset ffff0");
  expect((await miss.boundingBox())?.height).toBeLessThan(25);
  await app.upload("other.sass", "EXIT ;");
  await expect(miss).toBeHidden();
});
