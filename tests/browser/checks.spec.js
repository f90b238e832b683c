import { EXAMPLE_MATCHER, expect, manyKernels, test } from "./playground.js";

test("a matcher becomes a check, and a failing cell says why and leaves the draft alone", async ({ app, page }) => {
  await app.button("Save as check").click();
  await expect(app.control("Name")).toBeFocused();
  await app.addCheck("wide loads");
  await expect(app.checkOutcome).toHaveText(/^0 of 1 check passed\. By kernel: \d passed, [12] failed$/);
  await expect(app.rows("Checks by kernel")).toHaveCount(3);
  const { name, lines } = await app.saved(() => app.button("Download").click());
  expect(name).toBe("checks.toml");
  expect(lines).toContain(`matcher = "${EXAMPLE_MATCHER}"`);

  await app.button("Back to the playground").click();
  await app.matcher.fill("LoadGlobalMatcher(size=32)");
  await app.button("Save as check").click();
  await page.getByRole("button", { name: "fail: wide loads" }).first().click();
  await expect(page.getByRole("list", { name: "Reasons" })).toContainText("the matcher asks for 128 bits");
  await app.button("Show the line").click();
  await expect(app.matcher).toHaveValue("LoadGlobalMatcher(size=32)");

  await app.button("Checks").click();
  await page.getByRole("button", { name: "fail: wide loads" }).first().click();
  await app.button("Edit this matcher").click();
  await expect(app.matcher).toHaveValue(EXAMPLE_MATCHER);
  await expect(app.causes.first()).toContainText("128");
  await expect(app.selectedLine).toBeInViewport();
});

test("faults are named, and the file's text stays", async ({ app, page }) => {
  await app.button("Save as check").click();
  await app.addCheck("absent", "no_such_kernel");
  await expect(page.getByText(/✗ absent: /)).toBeVisible();
  await expect(app.checkOutcome).toHaveText("0 of 1 check passed. By kernel: 0 passed, 0 failed, and 1 other fault");
  await app.addCheck("absent");
  await expect(app.alert).toContainText('named "absent" already');
  await app.addCheck("other");

  const good = await app.checkFile.inputValue();
  const buffer = Buffer.from("version = 1\n[[check]]\nnmae = 'x'\n");
  await app.control("Open check file").setInputFiles({ name: "typo.toml", mimeType: "text/plain", buffer });
  await expect(app.alert).toContainText(/line 3/);
  await app.button("Undo open").click();
  await expect(app.checkFile).toHaveValue(good);
  await app.doneSaving();
  await page.reload();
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

/** @param {number} registers */
const build = (registers) =>
  ` Function k:\n  REG:${registers} STACK:0 SHARED:0\ncode for sm_90\nFunction : k\nSTL [R1], R4 ;\nLDL R5, [R1] ;\nEXIT ;\n`;

test("the view opens dumps and a dropped check file, and shows a check's whole name", async ({ app, page }) => {
  const name = "the GEMM kernels keep their occupancy on Hopper";
  await app.upload("checks.toml", `version = 2\n[[check]]\nname = "${name}"\nbudget = { registers = 32 }\n`);
  await expect(app.button("Checks")).toHaveAttribute("aria-pressed", "true");
  await app.upload("k.sass", build(40));
  await page.getByRole("button", { name: `fail: ${name}` }).click();
  await expect(page.getByRole("list", { name: "Reasons" })).toHaveText("registers: 40, over the budget of 32");
  const heading = page.getByRole("columnheader", { name });
  expect(await heading.evaluate((it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight])).toEqual([0, 0]);
});

test("the form adds budgets and denials", async ({ app }) => {
  await app.upload("k.sass", build(40));
  await app.button("Checks").click();
  await app.control("Each kernel must match").uncheck();
  await app.control("Budget").fill("registres = 64");
  await app.addCheck("lean");
  await expect(app.alert).toContainText('did you mean "registers"');
  await app.control("Budget").fill("registers = 64");
  await app.control("Deny").fill("spill");
  await app.button("Add check").click();
  await expect(app.checkFile).toHaveValue(/name = "lean"\nbudget = { registers = 64 }\ndeny = \["spill"\]\n$/);
  await expect(app.checkOutcome).toHaveText("0 of 1 check passed. By kernel: 0 passed, 1 failed");
});

test("a baseline is saved from one build, and fails the next", async ({ app, page }) => {
  await app.upload("before.sass", build(32));
  await app.button("Checks").click();
  const { name, bytes } = await app.saved(() => app.button("Save this dump’s").click());
  await app.uploadAll({ [name]: bytes, "after.sass": build(40) });
  await page.getByRole("button", { name: "fail: no worse than the baseline" }).click();
  await expect(page.getByRole("list", { name: "Reasons" })).toHaveText("registers: 32 → 40");
});

test("a must line that fails leaves no pass, and is not given to the next check unasked", async ({ app, page }) => {
  await app.mustLines.click();
  await app.mustButton("Must match", "Add").first().click();
  await page.getByRole("group", { name: "Must match", exact: true }).getByRole("textbox").fill("EXIT");
  await app.button("Save as check").click();
  await app.addCheck("first");
  await expect(app.checkOutcome).toHaveText(/^0 of 1 check passed\. By kernel: 0 passed/);
  await expect(page.getByLabel("which “first” has")).not.toBeChecked();
  await app.addCheck("second");
  expect((await app.checkFile.inputValue()).match(/must =/g)).toHaveLength(1);
});

test("a binary gets the command that makes its dump", async ({ app }) => {
  await app.uploadAll({ "libfoo.so": "\x7fELF, and then a program's bytes" });
  await expect(app.alert).toContainText("sassmatch dump libfoo.so > libfoo.so.sass");
});
