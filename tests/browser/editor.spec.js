// Writing a matcher: the text's colours, help and completion, and the form beside it.
import { expect, test } from "./playground.js";

/** A word of the coloured copy behind the text box. @param {import("@playwright/test").Page} page @param {string} text */
const word = (page, text) => page.locator(`.backdrop [data-text="${text}"]`);

test("the text is coloured, and a fault is underlined at its span", async ({ app, page }) => {
  await app.matcher.fill("# é\nLoadGlobalMatcher(sise=128)");
  await expect(page.locator(".backdrop .fault")).toHaveAttribute("data-text", "sise");
  await expect(word(page, "sise")).toHaveCSS("text-decoration-style", "wavy");
  const colour = (/** @type {string} */ text) => word(page, text).evaluate((span) => getComputedStyle(span).color);
  expect(new Set(await Promise.all(["# é", "LoadGlobalMatcher", "128"].map(colour))).size).toBe(3);
});

test("the cause of a warning is underlined: a value whole, and a call by its name", async ({ app, page }) => {
  const doubted = () => page.locator(".backdrop .doubt").evaluateAll((all) => all.map((each) => each.getAttribute("data-text")).join(""));
  for (const [matcher, cause] of [
    ["# é\nany_of(like('LDG'), like('LDLL R0, *'))", "'LDLL R0, *'"],
    ["in_loop(all_of(like('LDG'), like('STG')))", "all_of"],
    ["x = like('STLL')\nin_loop(x)", "'STLL'"],
    ["LDLL R0, *", "LDLL R0, *"],
    ["any_of(like('LDG'), like('LDL'))", ""],
  ]) {
    await app.matcher.fill(matcher);
    await expect.poll(doubted).toBe(cause);
  }
});

test("the coloured copy breaks its lines where the text box does", async ({ app, page }) => {
  await app.matcher.fill(`any_of(${"like('LDG.E.128.CONSTANT R4, desc[UR4][R2.64]'), ".repeat(9)}\n)\n`);
  const heights = await app.matcher.evaluate((box) => [box.scrollHeight, box.clientHeight]);
  expect(heights[0]).toBe(heights[1]);
  expect((await page.locator(".backdrop").boundingBox())?.height).toBeCloseTo(heights[0], -1);
});

test("hovering explains a matcher, an option and an opcode", async ({ app, page }) => {
  await app.matcher.fill("feeds(LoadGlobalMatcher(size=128), like('STG'))");
  await expect(word(page, "feeds")).toBeVisible();
  await expect(app.regex).toContainText("feeds");
  for (const [text, help] of [["LoadGlobalMatcher", /global memory/], ["size", /size=None/], ["STG", /Stores to global/]]) {
    await word(page, `${text}`).hover({ force: true });
    await expect(page.getByRole("tooltip")).toContainText(help);
  }
});

test("matchers, options and values are completed", async ({ app, page }) => {
  const options = page.getByRole("listbox", { name: "Completions" }).getByRole("option");
  await app.matcher.fill("");
  await app.matcher.pressSequentially("storegl");
  await expect(options).toHaveText(["StoreGlobalMatcher("]);
  await app.matcher.press("Enter");
  await app.matcher.pressSequentially("si");
  await app.matcher.press("Tab");
  await options.filter({ hasText: "128" }).click();
  await page.keyboard.type(")");
  await expect(app.matcher).toHaveValue("StoreGlobalMatcher(size=128)");
  await expect(options).toHaveCount(0);
});

test("the open dump's opcodes and modifiers are completed, and Escape only closes the list", async ({ app, page }) => {
  const options = page.getByRole("listbox", { name: "Completions" }).getByRole("option");
  await app.upload("k.sass", "HMMA.16816.F32 R4, R8, R12, R4\nHADD2 R0, R1, R2\nLDS.64 R0, [R2]");
  await app.matcher.fill("like(");
  await app.matcher.pressSequentially("'H");
  await expect(options).toHaveText(["HADD2", "HMMA"]);
  await app.matcher.press("ArrowDown");
  await app.matcher.press("Enter");
  await app.matcher.press(".");
  await expect(options).toHaveText(["16816", "F32"]);
  await app.matcher.press("Escape");
  await expect(options).toHaveCount(0);
  await expect(app.matcher).toBeFocused();
  await app.matcher.press("Control+Space");
  await app.matcher.press("Enter");
  await expect(app.matcher).toHaveValue("like('HMMA.16816");
});

test("another ordering keeps a sequence's steps, and Unwrap takes a wrapper off", async ({ app }) => {
  await app.matcher.fill("findall(instructions_are(like('LDG'), like('STG')))");
  await app.control("Matcher kind").selectOption("interleaved_instructions_are");
  await expect(app.matcher).toHaveValue(/^findall\(\s*interleaved_instructions_are\(like\('LDG'\), like\('STG'\)\)/);
  await app.matcher.fill("in_loop(like('LDG'))");
  await app.button("Unwrap").click();
  await expect(app.matcher).toHaveValue("like('LDG')");
});

test("a conversion's kind drops types that it cannot take, and a count replaces a range", async ({ app }) => {
  await app.matcher.fill("ConvertFpToInt(src_dtype=('F', 32), dst_dtype=('S', 32))");
  await app.control("Matcher kind").selectOption("ConvertIntToFp");
  await expect(app.matcher).toHaveValue(/^ConvertIntToFp/);
  await expect(app.alert).toHaveCount(0);
  await app.matcher.fill("instruction_count_is(like('STL'), at_least=1)");
  await app.control("count").fill("0");
  await expect(app.matcher).toHaveValue("instruction_count_is(like('STL'), count=0)");
});

test("after Undo, the form shows the error that the text holds", async ({ app }) => {
  await app.matcher.fill("instruction_count_is(like('STL'), count=0)");
  await app.control("count").fill("many");
  await app.matcher.fill("like('LDG')");
  await app.button("Undo").click();
  await expect(app.control("count")).toHaveValue("many");
  await expect(app.control("count")).toHaveAttribute("aria-invalid", "true");
});

test("the form cannot overwrite text that it does not show", async ({ app }) => {
  await app.matcher.fill("in_loop(LoadGlobalMatcher(size=128)");
  await expect(app.control("size")).toBeDisabled();
  await app.button("Restore that one").click();
  await expect(app.matcher).toHaveValue("LoadGlobalMatcher(size=128)");
  await expect(app.control("size")).toBeEnabled();
});

test("an atomic's operation can be loosened", async ({ app }) => {
  await app.upload("k.sass", "REDG.E.ADD.STRONG.GPU desc[UR4][R2.64], R5\nREDG.E.MAX.STRONG.GPU desc[UR4][R2.64], R5");
  await app.matcher.fill("ReductionMatcher()");
  await expect(app.result).toHaveText(/^1 match/);
  await app.button("Any operation").click();
  await expect(app.result).toHaveText(/^2 matches/);
  await app.matcher.fill("ReductionMatcher(dtype=('S', 32))");
  await expect(app.result).toHaveText(/^1 match/);
  await app.button("Any operation and dtype").click();
  await expect(app.result).toHaveText(/^2 matches/);
});
