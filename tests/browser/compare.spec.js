import { expect, test } from "./playground.js";

/** @param {Record<string, string[]>} kernels */
const dump = (kernels) =>
  Object.entries(kernels)
    .map(([name, lines]) => `Function : ${name}\n${[...lines, "EXIT"].join(" ;\n")} ;\n`)
    .join("");
const PADDING = Array.from({ length: 300 }, () => "FADD R0, R0, R1");
const FILES = {
  "old.sass": dump({ copy: ["LDG.E R4, [R2.64]", ...PADDING], renamed: ["MOV R1, R2"], gone: [] }),
  "new.sass": dump({ copy: ["LDG.E.128 R4, [R2.64]", ...PADDING, "MUFU.RCP R0, R0"], renamed: ["MOV R5, R6"] }),
};

test("dumps open side by side, and can be switched and closed", async ({ app }) => {
  await expect(app.button("Compare")).toBeHidden();
  await app.uploadAll(FILES);
  await expect(app.result).toHaveText(/^1 match\b/);
  await app.button("Compare").click();
  await expect(app.rows("Matches by dump")).toHaveText([/≠copy01/, /≠gone0absent/, /renamed00/]);
  await app.button("old.sass").click();
  await expect(app.result).toHaveText(/^0 matches/);
  await app.button("Close old.sass").click();
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.openDumps).toBeHidden();
  await app.upload("new.sass", FILES["old.sass"]);
  await expect(app.button("new.sass (2)")).toHaveAttribute("aria-pressed", "true");
});

test("changed kernels lead to their aligned lines", async ({ app, page }) => {
  await app.uploadAll(FILES);
  await app.button("Compare").click();
  await app.button("Changed kernels").click();
  await expect(app.rows("Kernel pairs")).toHaveText(["copydiffers", "renameddiffers", "goneonly before"]);
  await app.control("Ignore register names").check();
  await expect(app.rows("Kernel pairs")).toHaveText(["copydiffers", "goneonly before", "renamedequal"]);
  await app.button("copy").click();
  await expect(app.rows("Aligned lines").first()).toHaveText(/− LDG\.E R4.*\+ LDG\.E\.128 R4/);
  await expect(page.getByRole("list", { name: "Change in opcode counts" })).toContainText(/MUFU\S* 0 → 1 \+1/);
  expect(await app.rows("Aligned lines").count()).toBeLessThan(150);
  await app.button("Previous change").click();
  await expect(app.rows("Aligned lines").filter({ hasText: "MUFU" })).toBeInViewport();
  await app.button("Next change").click();
  await expect(app.differences).toContainText("change 1 of 2");
});

test("two kernels of one dump compare", async ({ app }) => {
  await app.button("Kernels").click();
  await app.button("Compare two").click();
  await expect(app.differences).toContainText("changed");
  await app.control("After kernel").selectOption({ index: 0 });
  await expect(app.differences).toContainText("Equal");
});

test("a kernel whose stated registers grew is not called equal", async ({ app }) => {
  const stating = (/** @type {number} */ registers) => `Function k:\nREG:${registers} STACK:0\n${dump({ k: [] })}`;
  await app.uploadAll({ "old.sass": stating(8), "new.sass": stating(40) });
  await app.button("Compare").click();
  await app.button("Changed kernels").click();
  await expect(app.rows("Kernel pairs")).toHaveText(["kdiffers"]);
  await app.button("k").click();
  await expect(app.differences).toHaveText("The same 1 line · registers 8 → 40");
});

test("padding is no changed line, and a change in its length is stated", async ({ app }) => {
  const padded = (/** @type {string[]} */ lines, /** @type {number} */ nops) => dump({ k: lines }) + "NOP ;\n".repeat(nops);
  await app.uploadAll({ "a.sass": padded([], 3), "b.sass": padded(["MOV R1, R2"], 2), "c.sass": padded(["MOV R1, R2"], 6) });
  await app.button("Compare").click();
  await app.button("Line by line").click();
  await expect(app.differences).toHaveText("The same 2 lines · padding 2 → 6");
  await app.control("Before dump").selectOption("a.sass");
  await expect(app.differences).toHaveText("1 of 2 lines changed · 1 change · padding 3 → 6");
  await expect(app.rows("Aligned lines")).toHaveText([/MOV/, /EXIT.*EXIT/]);
});

test("a click on either side explains that line, and the comparison stays", async ({ app }) => {
  await app.uploadAll(FILES);
  await app.button("Compare").click();
  await app.button("Line by line").click();
  const [before, after] = [0, 1].map((side) => app.rows("Aligned lines").first().getByRole("cell").nth(side));
  await before.click();
  await expect(app.selection).toContainText("Load 4 bytes");
  await expect(app.button("old.sass")).toHaveAttribute("aria-pressed", "true");
  await expect(before).toHaveClass(/selected/);
  await after.click();
  await expect(app.selection).toContainText("Load 16 bytes");
  await expect(after).toHaveClass(/selected/);
  await expect(before).not.toHaveClass(/selected/);
});
