import { EXAMPLE_MATCHER, EXAMPLE_RESULT, expect, test } from "./playground.js";

test("with no match, the nearest miss is explained, and a fix makes it match", async ({ app }) => {
  await app.matcher.fill("LoadGlobalMatcher(size=64, readonly=True)");
  await expect(app.result).toHaveText(/^0 matches/);
  await expect(app.selection.getByRole("heading")).toHaveText(/^Why not line \w{4}$/);
  await expect(app.selectedLine).toContainText("near miss");
  await expect(app.fixes.first()).toHaveText(/ [1-9]\d* match(es)?$/);
  const promised = (await app.fixes.first().textContent())?.match(/\d+ match(es)?$/)?.[0];
  await app.fixes.first().click();
  await expect(app.result).toHaveText(new RegExp(`^${promised} `));
  await expect(app.captures).toBeVisible();
  await expect(app.selection).toBeFocused();
});

test("the example opens on near misses, whose groups step through their lines", async ({ app }) => {
  await expect(app.listing.getByRole("option", { name: /near miss/ }).first()).toBeInViewport();
  await expect(app.nearMisses.getByRole("button")).toHaveCount(1);
  await app.nearMisses.getByText(/other cause/).click();
  for (const offset of ["0090", "00a0", "0090"]) {
    await app.nearMisses.getByRole("button", { name: /64 bits/ }).click();
    await expect(app.selectedLine).toContainText(new RegExp(`${offset}.*LDG.E.64.*64 bits`));
  }
  await expect(app.selectedLine.locator(".guilty")).toHaveText([/64/]);
  await app.nearMisses.getByRole("button", { name: /32 bits/ }).click();
  await expect(app.selectedLine.locator(".guilty")).toHaveText([""]);
});

test("a cause lights its token, its field and its part of the regex, and they light it", async ({ app, page }) => {
  await app.listing.getByRole("option", { name: /LDG.E.64 R8/ }).click();
  await app.causes.focus();
  await expect(app.selection.locator(".pointed")).toHaveText([/64/]);
  await expect(page.locator(".field.lit")).toContainText(["size"]);
  await expect(app.regex.locator(".part.lit")).toHaveText([/128/]);
  await app.causes.blur();
  await expect(app.causes).not.toHaveClass("lit");
  await app.control("size").hover();
  await expect(app.causes).toHaveClass("lit");
});

test("a matcher is made from a line, then loosened", async ({ app, page }) => {
  await app.listing.getByRole("option", { name: /STG.E.128/ }).first().click();
  await app.button("Make a matcher from this line").click();
  await expect(app.matcher).toHaveValue(/^StoreGlobalMatcher\(.*128/s);
  await expect(app.result).toHaveText(/^2 matches/);
  await page.getByRole("group", { name: "Loosen" }).getByRole("button", { name: /size/ }).click();
  await expect(app.result).toHaveText(/^3 matches/);
  await expect(app.selectedLine).toContainText("STG.E.128");
});

test("a row of the table across targets switches to it, and the warning leads back", async ({ app, page }) => {
  await app.control("Expand").check();
  const table = page.getByRole("table", { name: "Across targets" });
  const [volta, current] = [table.getByRole("row", { name: /sm_70/ }), table.getByRole("row", { name: /current/ })];
  await expect(current.getByRole("cell").last()).toHaveText("match");
  await expect(current.locator("mark").last()).toContainText("desc");
  await expect(volta.getByRole("cell").last()).toHaveText("no match");
  await volta.getByRole("button").press("Enter");
  await expect(app.result).toHaveText(/^0 matches/);
  await expect(volta).toContainText("current");
  await app.button("Use the dump’s architecture").click();
  await expect(app.result).toHaveText(EXAMPLE_RESULT);
});

test("the flavors' disagreement on a line is told", async ({ app }) => {
  await app.upload("guarded.sass", "@P0 LDG.E.128 R4, desc[UR4][R2.64] ;\n");
  await expect(app.selection).toContainText(/ReProspect misses .*guard/);
});

test("lines pasted with a matcher become the listing", async ({ app }) => {
  await app.matcher.fill(`${EXAMPLE_MATCHER}.match("LDG.E.128 R40, desc[UR4][R2.64]")`);
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.selectedLine).toContainText("R40");
});
