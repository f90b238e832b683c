import { CUDA, PROFILE, PROFILED, WITH_LINES } from "./kernels.js";
import { expect, test } from "./playground.js";

/** @param {import("@playwright/test").Page} page */
function parts(page) {
  const pane = page.getByRole("listbox", { name: "Source" });
  return {
    pane,
    current: pane.getByRole("option", { selected: true }),
    bar: page.getByRole("group", { name: "Source lines" }),
  };
}

test("a dropped source file stands beside the listing, linked both ways", async ({ app, page }) => {
  const { pane, current, bar } = parts(page);
  await app.upload("k.sass", WITH_LINES);
  await expect(bar).toContainText("Drop k.cu here");
  await app.upload("k.cu", CUDA);
  await expect(pane).toContainText("// <b>Squares</b>");

  await app.line(/FMUL/).click({ position: { x: 20, y: 10 } });
  await expect(current).toContainText("square(in + i)");
  await expect(app.listing.locator(".from-source")).toHaveText([/LDG/, /FMUL/]);
  await app.button("h.cuh:1").click();
  await expect(bar).toContainText("Drop h.cuh here");
  await app.button("k.cu:3").click();

  await pane.getByRole("option", { name: /threadIdx/ }).click();
  await expect(app.selectedLine).toContainText("S2R");
  await page.keyboard.press("ArrowDown");
  await expect(app.selectedLine).toContainText("LDG");
  await expect(current).toContainText("square(in + i)");
  await page.keyboard.press("Enter");
  await expect(app.selectedLine).toContainText("FMUL");
  await pane.getByRole("option", { name: /Squares/ }).click();
  await expect(bar).toContainText("No instruction comes from k.cu:1");

  await page.getByRole("checkbox", { name: "Source" }).uncheck();
  await expect(pane).toBeHidden();
});

test("a long line of source is cut short, and pushes nothing out of its bar", async ({ app, page }) => {
  const { bar } = parts(page);
  await app.uploadAll({ "k.cu": CUDA.replace("threadIdx", `/* ${"long ".repeat(80)}*/ threadIdx`), "k.sass": WITH_LINES });
  await app.line(/S2R/).click({ position: { x: 20, y: 10 } });
  await expect(bar.locator("code")).toContainText("long long");
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(() => bar.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    expect((await bar.locator("code").boundingBox())?.height).toBeLessThan(30);
  }
});

test("source files are kept with the workspace, and their removal can be undone", async ({ app, page }) => {
  const { pane } = parts(page);
  await app.uploadAll({ "k.cu": Buffer.from(`\ufeff${CUDA}`, "utf16le"), "k.sass": WITH_LINES });
  await expect(pane).toContainText("threadIdx");
  await app.button("Remove k.cu").click();
  await expect(pane).toBeHidden();
  await app.button("Undo").click();
  await expect(pane).toContainText("threadIdx");
  await expect(page.locator("html[data-saving]")).toHaveCount(0);
  await page.reload();
  await expect(pane).toContainText("threadIdx");
});

test("a source file that is stale, too long or of no use is not taken in silence", async ({ app, page }) => {
  const { bar } = parts(page);
  await app.uploadAll({ "k.sass": PROFILED, "k.cu": "int i;\n" });
  await expect(bar).toContainText("no source lines");
  await app.upload("lines.sass", WITH_LINES);
  await expect(bar).toContainText("This k.cu is not the one that was compiled");
  await app.upload("h.cuh", "x".repeat(2 << 20));
  await expect(app.alert).toContainText("Could not open h.cuh: a workspace holds 1 MB");
});

test("a profile shows its own lines of CUDA, and the load that a line waits for", async ({ app, page }) => {
  await app.upload("profile.csv", `File Path,k.cu
Function Name,k
Line No,Source,Address,Source,# Samples,stall_long_sb
7,y = in[i] * 2;,-,-,100,90
,,0x7f0000000000,"LDG.E R0, [R2.64]",10,0
,,0x7f0000000010,"FADD R0, R0, R0",90,90
,,0x7f0000000020,EXIT,0,0
`);
  await expect(parts(page).current).toHaveText(/100.0%.*y = in\[i\] \* 2;/);
  await expect(app.line(/FADD/)).toContainText("waits for LDG at 0000");
  await app.line(/FADD/).click({ position: { x: 20, y: 10 } });
  await expect(app.quoted("Awaited")).toHaveText([/LDG/]);
});

test("a profile joins the dump of its binary for as long as both are open", async ({ app }) => {
  await app.uploadAll({ "profile.csv": PROFILE, "k.sass": PROFILED });
  await expect(app.openDumps).toContainText("k.sass has the samples of 1 of the 1 kernel in profile.csv");
  await app.matcher.fill("having(AnyMatcher(), 'samples', at_least=50)");
  await expect(app.page.getByText("The matches have 75.0% of the profile’s samples.")).toBeVisible();
  await app.button("Close profile.csv").click();
  await expect(app.result).toHaveText(/^0 matches/);
  await expect(app.line(/FCHK/)).not.toContainText("75.0%");
});

test("twins stand side by side with their ratio, and open with their source", async ({ app, page }) => {
  await app.button("Examples").click();
  await app.button("Twins: promotion").click();
  await expect(page.getByRole("dialog")).toContainText("3.4× the good twin's time, measured on H100");
  await expect(page.getByRole("group", { name: "Bad twin" })).toContainText("0.99 + 0.1;");
  await expect(page.getByRole("group", { name: "Good twin" })).toContainText("0.99f + 0.1f;");
  await app.button("sm_90, CUDA 13.0").click();
  await expect(parts(page).current).toContainText("0.99 + 0.1;");

  await app.button("Examples").click();
  await app.button("Compare their SASS").click();
  await expect(app.control("Before kernel").locator("option:checked")).toHaveText("promotion_bad");
  await expect(app.dump).toContainText("DFMA");
});
