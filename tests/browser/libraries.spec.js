// Dumps of many kernels with long names, and the comparison of two builds.
import { kernelOf } from "./kernels.js";
import { expect, manyKernels, test } from "./playground.js";

/** @param {string} name @param {string[]} lines */
const kernel = (name, lines) => kernelOf(lines).replace("Function : k", `Function : ${name}`);

/** `gemv_kernel<a_rather_long_parameter_structure, another_long_structure, N>()` for three sizes, and one plain kernel. */
const TEMPLATES = [16, 32, 64]
  .map((size) => `_Z11gemv_kernelI33a_rather_long_parameter_structure22another_long_structureLi${size}EEvv`)
  .map((name) => kernel(name, ["LDG.E.128 R4, desc[UR4][R2.64]", "EXIT"]))
  .concat(kernel("plain", ["EXIT"]))
  .join("");

const WIDE = "LDG.E.128 R4, desc[UR4][R2.64]";
const BEFORE = kernel("alpha", ["S2R R0, SR_TID.X", WIDE, "EXIT"]) + kernel("beta", ["LDS R0, [R1]", "EXIT"]);
const AFTER = kernel("beta", ["LDS R0, [R1]", "EXIT"]) + kernel("alpha", ["S2R R0, SR_TID.X", WIDE.replace("128", "64"), "EXIT"]);

test("names keep what tells them apart, templates group, and columns resize", async ({ app, page }) => {
  await app.upload("lib.sass", TEMPLATES);
  await app.button("Kernels").click();
  await expect(app.kernels.getByRole("rowheader")).toHaveText([/^gemv_kernel<.{0,30}16/, /32/, /64/, "plain"]);
  await app.control("Group templates").check();
  await expect(app.kernels).toHaveText([/^gemv_kernel3 instances3/, /^plain/]);
  await app.button("gemv_kernel").click();
  await expect(app.kernels).toHaveCount(5);

  const width = async () => (await app.kernels.first().getByRole("rowheader").boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Width of kernel" }).press("ArrowRight");
  await expect.poll(width).toBeCloseTo(before + 20, -0.5);
});

test("a name is found as it is shown, and the comparison shows all of it", async ({ app, page }) => {
  await app.upload("lib.sass", TEMPLATES.replaceAll("11gemv_kernel", "38gemv_kernel_with_a_name_that_runs_long"));
  await app.button("Kernels").click();
  const shown = (await app.kernels.nth(1).getByRole("rowheader").textContent()) ?? "";
  expect(shown).toContain("…");
  await page.getByPlaceholder("Filter by name").fill(shown);
  await expect(app.kernels).toHaveCount(1);
  await app.button("Compare two").click();
  await expect(page.locator(".long-name")).toHaveText([/…16/, /…32/]);

  await app.button("Listing").click();
  await app.control("Find in listing").fill(shown);
  await app.control("Find in listing").press("Enter");
  await expect(app.selection).toContainText(shown);
});

test("the table keeps its place, its CSV follows it, and a new dump is not filtered", async ({ app, page }) => {
  await app.upload("many.sass", manyKernels(40));
  const table = page.getByRole("table", { name: "Kernels" });
  await expect(app.dump).toContainText("120 kernels");
  await table.evaluate((list) => list.scrollTo(0, 1300));
  await expect(app.kernels.first()).not.toHaveAttribute("aria-rowindex", "2");
  await app.button("Listing").click();
  await app.button("Kernels").click();
  await expect.poll(() => table.evaluate((list) => list.scrollTop)).toBe(1300);

  await app.control("Filter kernels").fill("_39");
  await app.button("matches").click();
  const shown = await app.kernels.getByRole("rowheader").allTextContents();
  const { lines } = await app.saved(() => app.button("Save CSV").click());
  expect(lines.slice(1).map((line) => line.match(/\w+_39/)?.[0])).toEqual(shown);

  await app.upload("other.sass", manyKernels(4));
  await expect(app.control("Filter kernels")).toHaveValue("");
  await expect(app.kernels).toHaveCount(12);
});

test("a row under Matches opens its lines, with the matches and the changed tokens marked", async ({ app, page }) => {
  await app.uploadAll({ "old.sass": BEFORE, "new.sass": AFTER });
  await app.button("Compare").click();
  await app.button("alpha").click();
  const changed = app.rows("Aligned lines").filter({ hasText: "LDG" });
  await expect(changed.locator("mark")).toHaveText(["128", "64"]);
  await expect(changed.getByRole("cell")).toHaveText([/match$/, /\]$/]);
  await expect(page.getByRole("list", { name: "Change in opcode counts" })).toContainText("LDG.E.128 1 → 0");
});

test("both sides show one kernel whichever changes, and architectures are named", async ({ app }) => {
  await app.uploadAll({ "sm_80.sass": AFTER.replaceAll("sm_90", "sm_80"), "old.sass": BEFORE, "new.sass": AFTER });
  await app.button("Compare").click();
  await app.button("Line by line").click();
  const picked = (/** @type {string} */ side) => app.control(`${side} kernel`).locator(":checked");
  await expect(picked("After")).toHaveText("sm_90: alpha");
  await app.control("Before dump").selectOption({ label: "sm_80.sass" });
  await expect(picked("Before")).toHaveText("sm_80: alpha");
  await app.control("After kernel").selectOption({ label: "sm_90: beta" });
  await expect(picked("Before")).toHaveText("sm_80: beta");
  await app.control("Same kernel").uncheck();
  await app.control("Before kernel").selectOption({ label: "sm_80: alpha" });
  await expect(picked("After")).toHaveText("sm_90: beta");
});

test("a kernel that one dump lacks is compared with no other, and pairing goes on", async ({ app }) => {
  await app.uploadAll({ "old.sass": BEFORE, "new.sass": AFTER + kernel("gamma", ["EXIT"]) });
  await expect(app.openDumps).toContainText("new.sass");
  await app.button("Compare").click();
  await app.button("Line by line").click();
  await app.control("After kernel").selectOption({ label: "gamma" });
  await expect(app.dump).toContainText("Only one of the dumps has this kernel");
  await expect(app.rows("Aligned lines")).toHaveCount(0);
  await app.control("After kernel").selectOption({ label: "beta" });
  await expect(app.control("Before kernel").locator(":checked")).toHaveText("beta");
  await expect(app.differences).toContainText("Equal");
});

test("both sides can be set to the later dump", async ({ app }) => {
  await app.uploadAll({ "old.sass": BEFORE, "new.sass": AFTER });
  await expect(app.openDumps).toContainText("new.sass");
  await app.button("Compare").click();
  await app.button("Line by line").click();
  await expect(app.differences).toContainText("changed");
  await app.control("Before dump").selectOption({ label: "new.sass" });
  await expect(app.differences).toContainText("Equal");
});
