import { Playground, SM_80_DUMP, expect, manyKernels, test } from "./playground.js";

test("a link opens in a new browser context with target, matcher, listing and line", async ({ app, browser }) => {
  await app.upload("ampere.sass", SM_80_DUMP);
  await app.matcher.fill("LoadGlobalMatcher(size=64)");
  await app.control("CUDA version").selectOption({ label: "12.8" });
  await app.control("Architecture").selectOption("sm_86");
  await expect(app.regex).toContainText("sm_86, CUDA 12.8");
  await expect(app.result).toHaveAttribute("aria-busy", "false");
  await expect(app.selectedLine).toContainText("LDG.E.64 R6");
  await app.button("Next match").click();
  await expect(app.selectedLine).toContainText("LDG.E.64 R8");
  const url = await app.copyLink();
  await expect(app.page.getByText(/whole listing.*leave this browser/)).toBeVisible();

  const colleague = new Playground(await browser.newPage());
  await colleague.page.goto(url);
  await expect(colleague.matcher).toHaveValue("LoadGlobalMatcher(size=64)");
  await expect(colleague.result).toHaveText(/^2 matches/);
  await expect(colleague.regex).toContainText("sm_86, CUDA 12.8");
  await expect(colleague.selectedLine).toContainText("LDG.E.64 R8");
  await colleague.page.close();
});

test("a dump too large for a link is cut down, and the link loads in an open page", async ({ app }) => {
  await app.upload("library.sass", manyKernels(400));
  await expect(app.result).toHaveText(/^1,200 matches/);
  const url = await app.copyLink();
  expect(url.length).toBeLessThan(8000);
  await expect(app.page.getByText("the selected kernel")).toBeVisible();
  await app.page.goto(url);
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.selectedLine).toContainText("LDG.E.128");
});

test("a refused clipboard leaves the link to copy by hand", async ({ app, page, siteUrl }) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("refused", "NotAllowedError"));
  });
  await app.button("Copy link").click();
  expect(await app.control("Text to copy").inputValue()).toContain(`${siteUrl}#`);
});
