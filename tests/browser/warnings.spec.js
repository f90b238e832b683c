import { expect, test } from "./playground.js";

test("a matcher that cannot fail has a warning beside its result, until a line vouches for it", async ({ app, page }) => {
  const warnings = page.getByRole("list", { name: "Warnings" }).getByRole("listitem");
  await expect(warnings).toHaveCount(0);
  await app.matcher.fill("instruction_count_is(like('LDLL'), count=0)");
  await expect(app.result).toHaveText(/^3 matches/);
  await expect(warnings).toHaveText(["Warning: LDLL is no known opcode; did you mean LDL?"]);

  await app.mustLines.click();
  await app.mustButton("Must not match", "Type a line").click();
  await app.control("Must not match 1").fill("LDLL R0, [R1]");
  await expect(app.mustLines).toContainText("1 of 1 as expected");
  await expect(warnings).toHaveCount(0);
});

test("a check with a warning does not pass", async ({ app, page }) => {
  await app.matcher.fill("none_of(like('STL'))");
  await app.button("Save as check").click();
  await app.addCheck("no spills");
  await expect(app.checkOutcome).toHaveText("0 of 1 check passed. By kernel: 0 passed, 0 failed, 3 undecided, and 1 other fault");
  await expect(page.getByText(/✗ no spills: .*count=0/)).toBeVisible();
});
