import { gzipSync } from "node:zlib";
import { SM_80_DUMP, expect, manyKernels, test } from "./playground.js";

test("opens on an example with its first match selected", async ({ app }) => {
  await expect(app.selectedLine).toContainText("LDG.E.128 R12, desc[UR4][R6.64]");
  await expect(app.captures).toContainText("LDG");
});

test("fetches the module once, and only the site's own files", async ({ app, context, siteUrl }) => {
  /** @type {string[]} */
  const urls = [];
  context.on("request", (request) => urls.push(request.url()));
  await app.page.reload();
  await expect(app.captures).toBeVisible();
  expect(urls.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(urls.filter((url) => !url.startsWith(siteUrl))).toEqual([]);
});

test("an uploaded dump brings its architecture", async ({ app }) => {
  await app.upload("ampere.sass", SM_80_DUMP);
  await expect(app.control("Architecture").locator(":checked")).toHaveText("sm_80 (from dump)");
  await expect(app.dump).toContainText("ampere.sass 3 kernels");
  await expect(app.selectedLine).toContainText("LDG.E.128 R8, [R6.64]");
});

test("a dropped file opens", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.sass"));
    return transfer;
  }, SM_80_DUMP);
  await app.listing.dispatchEvent("drop", { dataTransfer });
  await expect(app.dump).toContainText("dropped.sass");
});

test("bare lines open from the paste box", async ({ app }) => {
  await app.button("Paste").click();
  await app.paste("LDG.E.128 R4, desc[UR4][R2.64]\nFADD R5, R4, R8");
  await app.button("Use this text").click();
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.listing).toContainText("FADD R5, R4, R8");
});

test("a paste on the page opens", async ({ app }) => {
  await app.selectedLine.click();
  await app.paste(SM_80_DUMP);
  await expect(app.dump).toContainText("pasted text 3 kernels");
});

test("a large paste opens without entering the text box", async ({ app }) => {
  await app.button("Paste").click();
  await app.paste(manyKernels(10));
  await expect(app.result).toHaveText(/^30 matches/);
  await expect(app.control("Dump text")).toBeHidden();
  await expect(app.control("Dump text")).toHaveValue("");
});

test("many kernels open on their list, which filters and leads to a match", async ({ app }) => {
  await app.upload("library.sass", manyKernels(400));
  await expect(app.result).toHaveText(/^1,200 matches/);
  await expect(app.kernels.first()).toContainText("gather_0");
  expect(await app.kernels.count()).toBeLessThan(150);
  await app.control("Filter kernels").fill("AXPY_399");
  await expect(app.kernels).toHaveText([/axpy_399/]);
  await expect(app.kernels.getByRole("cell").first()).toHaveText("2");
  await app.kernels.getByRole("button").click();
  await expect(app.selectedLine).toContainText("LDG.E.128.CONSTANT");
  await expect(app.selectedLine).toBeInViewport();
});

test("cancelling a load brings the previous dump back", async ({ app, page }) => {
  // The worker's reads wait at a gate, so that the load cannot finish first.
  const [worker] = page.workers();
  const gate = await worker.evaluateHandle(() => {
    const { read } = ReadableStreamBYOBReader.prototype;
    const gate = new EventTarget();
    const opened = new Promise((resolve) => gate.addEventListener("open", resolve));
    ReadableStreamBYOBReader.prototype.read = new Proxy(read, {
      apply: (...call) => opened.then(() => Reflect.apply(...call)),
    });
    return gate;
  });
  await app.actAtOnce();
  await app.upload("slow.sass", manyKernels(4));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.button("Cancel").click();
  await expect(page.getByText("Stopped reading slow.sass")).toBeVisible();
  await gate.evaluate((gate) => gate.dispatchEvent(new Event("open")));
  await app.matcher.fill("LoadGlobalMatcher(size=64)");
  await expect(app.result).toHaveText(/^2 matches/);
  await expect(app.dump).toContainText("vector_loads.sass");
});

test("a gzipped dump opens", async ({ app }) => {
  await app.uploadAll({ "library.sass.gz": gzipSync(manyKernels(5)) });
  await expect(app.result).toHaveText(/^15 matches/);
});

test("PTX is named, with the command that makes a dump, and the other files still open", async ({ app }) => {
  const ptx = ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry add()\n{\n\tret;\n}\n";
  await app.uploadAll({ "add.ptx": ptx, "good.sass": manyKernels(2) });
  await expect(app.result).toHaveText(/^6 matches/);
  await expect(app.alert).toContainText(/add\.ptx: this is PTX.*cuobjdump/);
});

test("the result is busy for as long as it is not final", async ({ app }) => {
  const seen = await app.result.evaluateHandle((result) => {
    const texts = new Set();
    const note = () => result.ariaBusy === "false" && texts.add(result.textContent);
    const observe = () => new MutationObserver(note).observe(result, { attributes: true, subtree: true, childList: true });
    addEventListener("change", observe, { capture: true, once: true });
    return texts;
  });
  await app.upload("library.sass", manyKernels(1500));
  await expect(app.result).toHaveText(/^4,500 matches in 3,000 of 4,500 kernels$/);
  expect(await seen.evaluate((texts) => [...texts])).toEqual(["4,500 matches in 3,000 of 4,500 kernels"]);
});
