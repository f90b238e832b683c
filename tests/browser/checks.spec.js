import { EXAMPLE_MATCHER, expect, manyKernels, test } from "./playground.js";

test("a matcher becomes a check, and a failing cell opens in the playground", async ({ app, page }) => {
  await app.button("Save as check").click();
  await expect(app.control("Name")).toBeFocused();
  await app.addCheck("wide loads");
  await expect(app.checkOutcome).toHaveText(/^1 check: \d passed, [12] failed$/);
  await expect(app.rows("Checks by kernel")).toHaveCount(3);
  const { name, lines } = await app.saved(() => app.button("Download").click());
  expect(name).toBe("checks.toml");
  expect(lines).toContain(`matcher = "${EXAMPLE_MATCHER}"`);

  await app.button("Back to the playground").click();
  await app.matcher.fill("LoadGlobalMatcher(size=32)");
  await app.button("Save as check").click();
  await page.getByRole("button", { name: "fail: wide loads" }).first().click();
  await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
  await expect(app.causes.first()).toContainText("128");
  await expect(app.selectedLine).toBeInViewport();
});

test("faults are named, and the file's text stays", async ({ app, page }) => {
  await app.button("Save as check").click();
  await app.addCheck("absent", "no_such_kernel");
  await expect(page.getByText(/✗ absent: /)).toBeVisible();
  await expect(app.checkOutcome).toHaveText("1 check: 0 passed, 0 failed, and 1 other fault");
  await app.addCheck("absent");
  await expect(app.alert).toContainText('named "absent" already');
  await app.addCheck("other");

  const good = await app.checkFile.inputValue();
  const buffer = Buffer.from("version = 1\n[[check]]\nnmae = 'x'\n");
  await app.control("Open check file").setInputFiles({ name: "typo.toml", mimeType: "text/plain", buffer });
  await expect(app.alert).toContainText(/line 3/);
  await app.button("Undo open").click();
  await expect(app.checkFile).toHaveValue(good);
  await page.reload();
  await app.button("Save as check").click();
  await expect(app.checkFile).toHaveValue(good);
});

test("the grid draws only the kernels in view", async ({ app, page }) => {
  await app.upload("library.sass", manyKernels(400));
  await expect(app.result).toHaveText(/^1,200 matches/);
  await app.button("Save as check").click();
  await app.addCheck("wide loads");
  const grid = page.getByRole("table", { name: "Checks by kernel" });
  await expect(grid).toHaveAttribute("aria-rowcount", "1201");
  await expect(app.checkOutcome).toHaveAttribute("aria-busy", "false");
  expect(await app.rows("Checks by kernel").count()).toBeLessThan(100);
  await grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(app.rows("Checks by kernel").last()).toContainText(/_399.*pass/);
});
