import { readFileSync } from "node:fs";
import { expect, test } from "./playground.js";

const OBJECT = readFileSync(new URL("../../web/gallery/amd_loads.gfx803.hsaco", import.meta.url));

test("a dropped code object gives a match, and a link that reopens", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "loads.hsaco"));
      return transfer;
    },
    [...OBJECT],
  );
  await app.listing.dispatchEvent("drop", { dataTransfer });
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.selectedLine).toContainText("flat_load_dwordx4 v[0:3], v[0:1]");
  const encoding = page.getByRole("region", { name: "Encoding" });
  await expect(encoding).toContainText("FLAT, 8 bytes: DC5C0000 00000000");
  await expect(encoding.getByRole("listitem").filter({ hasText: "24:18" })).toContainText("0010111");
  await app.selection.getByText("Kernel header").click();
  await expect(app.rows("Kernel header").filter({ hasText: "WIVgprCount" })).toContainText("7");

  const url = await app.copyLink();
  await page.goto("about:blank");
  await page.goto(url);
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.selectedLine).toContainText("flat_load_dwordx4");
  await expect(encoding).toContainText("DC5C0000");
});

test("pasted bytes are decoded, and a word that is no instruction is data", async ({ app }) => {
  await app.button("Paste").click();
  await app.paste("ff ff ff ff 02 00 02 c0 04 00 00 00");
  await app.button("Use this text").click();
  await expect(app.line(/\.long 0xffffffff/)).toBeVisible();
  await expect(app.line(/s_load_dword s0, s\[4:5\], 0x4/)).toBeVisible();
});

test("a truncated object is named, and the work stays", async ({ app }) => {
  await app.uploadAll({ "cut.hsaco": OBJECT.subarray(0, 300) });
  await expect(app.alert).toContainText("truncated");
  await expect(app.result).toHaveText(/^3 matches/);
});
