import { SM_80_DUMP, expect, test } from "./playground.js";

const CUT_DUMP = SM_80_DUMP.slice(0, SM_80_DUMP.lastIndexOf("/*0050*/"));

test("a cut dump is named beside the result, in the checks and through a link", async ({ app, page }) => {
  const gaps = page.getByRole("note", { name: "Gaps in the dump" });
  await expect(app.result).toHaveText(/^3 matches/);
  await expect(gaps).toHaveCount(0);

  await app.upload("cut.sass", CUT_DUMP);
  await app.matcher.fill("instruction_count_is(like('LDL|STL'), count=0)");
  await expect(app.result).toHaveText("2 matches in 2 of 3 kernels");
  await expect(gaps).toContainText(/line \d+, in .*: the dump is cut short/);
  await expect(page.getByText("1 kernel is undecided")).toBeVisible();
  const link = await app.copyLink();

  await app.button("Save as check").click();
  await app.addCheck("no spills");
  await expect(app.checkOutcome).toHaveText("0 of 1 check passed. By kernel: 0 passed, 0 failed, 3 undecided, and 1 other fault");
  await expect(page.getByRole("button", { name: "undecided: no spills" }).first()).toBeVisible();
  await expect(page.getByText(/✗ no spills: not all of the dump was read: .*cut short/)).toBeVisible();

  await page.goto("about:blank");
  await page.goto(link);
  await expect(app.result).toHaveText("2 matches in 2 of 3 kernels");
  await expect(gaps).toContainText("cut short");
});
