// Reading code: panes, headings, padding, and what a line means.
import { kernelOf } from "./kernels.js";
import { expect, test } from "./playground.js";

/** Two long kernels, each with two loads and four NOPs of padding. */
const TWO = ["first", "second"]
  .map((name) => {
    const body = ["LDS R0, [R1]", "LDS.64 R2, [R1]", ...Array(80).fill(`MOV R4, ${name === "first" ? "R5" : "R6"}`)];
    return kernelOf([...body, "EXIT", "NOP", "NOP", "NOP", "NOP"]).replace("Function : k", `Function : ${name}`);
  })
  .join("");

test("the panes are resized by pointer and by key, and are remembered", async ({ app, page, siteUrl }) => {
  const handle = page.getByRole("separator", { name: "Width of the code" });
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(400, 400);
  await page.mouse.up();
  const width = async (shown = app) => (await shown.dump.boundingBox())?.width ?? 0;
  await expect.poll(width).toBeCloseTo(400, -1.3);
  await handle.press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(410);
  const before = await width();
  expect(await width(await app.restart(siteUrl))).toBe(before);
});

test("neither pane can be dragged narrower than 340 px", async ({ app, page }) => {
  await page.setViewportSize({ width: 1000, height: 800 });
  const handle = page.getByRole("separator", { name: "Width of the code" });
  for (const { x, squeezed } of [
    { x: 0, squeezed: app.dump },
    { x: 999, squeezed: page.locator(".inspector") },
  ]) {
    await handle.hover();
    await page.mouse.down();
    await page.mouse.move(x, 400);
    await page.mouse.up();
    await expect.poll(async () => (await squeezed.boundingBox())?.width).toBeCloseTo(340, -0.5);
  }
});

test("the kernel in view keeps its name on screen, and is the one that Go to offset means", async ({ app }) => {
  await app.upload("two.sass", TWO);
  await app.matcher.fill("LDS");
  await app.listing.evaluate((list) => list.scrollTo(0, 20 * 100));
  await expect(app.listing.locator(".pinned")).toContainText("second");
  await expect(app.listing.locator(".pinned")).toBeInViewport();
  await app.control("Go to offset").fill("30");
  await app.control("Go to offset").press("Enter");
  await expect(app.selectedLine).toContainText(/0030.*MOV R4, R6/);
});

test("padding is one row, which the keys pass over and a click unfolds", async ({ app }) => {
  await app.upload("two.sass", TWO);
  await app.control("Find in listing").fill("NOP");
  await app.control("Find in listing").press("Enter");
  await expect(app.selectedLine).toContainText("and 3 more");
  await expect(app.line(/NOP/)).toHaveCount(1);
  await app.listing.press("ArrowDown");
  await expect(app.selectedLine).toContainText("LDS R0");
  await app.listing.getByText("and 3 more").click();
  await expect(app.line(/NOP/)).toHaveCount(4);
});

test("Next and Previous stop once on folded padding", async ({ app }) => {
  await app.upload("two.sass", TWO);
  await app.matcher.fill("EXIT|NOP");
  await expect(app.selectedLine).toContainText("EXIT");
  for (const [button, line] of [["Next", "NOP"], ["Next", "EXIT"], ["Previous", "NOP"], ["Previous", "EXIT"]]) {
    await app.button(`${button} match`).click();
    await expect(app.selectedLine).toContainText(line);
  }
});

test("a match is counted in its kernel, and Next says when it leaves that", async ({ app }) => {
  await app.upload("two.sass", TWO);
  await app.matcher.fill("LDS");
  const sign = app.selection.getByText("Now in another kernel");
  await app.button("Next match").click();
  await expect(app.selection).toContainText("Match 2 of 2");
  await expect(sign).toBeHidden();
  await app.button("Next match").click();
  await expect(app.selection).toContainText("Match 1 of 2");
  await expect(sign).toBeVisible();
});

test("Find knows kernels' names and hidden lines, and a filtered heading counts its rows", async ({ app }) => {
  await app.upload("two.sass", TWO);
  await app.matcher.fill("LDS");
  const find = async (/** @type {string} */ text) => {
    await app.control("Find in listing").fill(text);
    await app.control("Find in listing").press("Enter");
  };
  await find("second");
  await expect(app.selection).toContainText("in second");
  await app.choose("Group by", "operand 0");
  await app.bars.filter({ hasText: "R2" }).click();
  await expect(app.line(/first/)).toContainText("1 of 2 matches");
  await find("EXIT");
  await expect(app.dump).toContainText("The filter hides every line that holds “EXIT”");
});

test("a long regex wraps and scrolls, and Expand shows it whole", async ({ app }) => {
  await app.matcher.fill("AtomicMatcher()");
  await expect(app.regex).toContainText("ATOM");
  const regex = app.regex.locator("code").first();
  expect(await regex.evaluate((code) => code.scrollWidth - code.clientWidth)).toBe(0);
  await expect(regex).toHaveCSS("overflow-y", "auto");
  await app.control("Expand").check();
  await expect(app.regex.getByRole("row").filter({ hasText: "(?P<address>" }).first()).toBeVisible();
});

test("a line is put in words, and each capture has a meaning", async ({ app }) => {
  await app.upload("k.sass", kernelOf(["LDG.E.128 R4, desc[UR4][R2.64]"]));
  await expect(app.selection).toContainText("Load 16 bytes from global memory at R2:R3 into R4 to R7.");
  await expect(app.captures).toContainText("Loads from global memory");
  await expect(app.captures.locator("td:last-child:empty")).toHaveCount(0);
});

test("an opcode or a modifier is looked up by name", async ({ app, page }) => {
  await app.button("Learn").click();
  await app.button("Reference").click();
  for (const [name, meaning] of [["HMMA", /matri/i], [".ftz", /zero/], ["s_waitcnt", /Waits/]]) {
    await app.control("Search the reference").fill(`${name}`);
    await expect(page.getByRole("region", { name: "Learn" }).getByRole("definition").first()).toContainText(meaning);
  }
});

test("a menu does not look disabled, and a warning stands out", async ({ app, page }) => {
  await expect(app.button("Wrap in…")).toHaveCSS("border-top-style", "solid");
  await expect(app.button("Wrap in…")).toHaveCSS("color", await page.locator("body").evaluate((body) => getComputedStyle(body).color));
  await app.matcher.fill("like('LGD')");
  await expect(page.getByRole("list", { name: "Warnings" })).toHaveCSS("border-left-width", "5px");
});
