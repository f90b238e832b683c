// Usage: node tests/browser/screenshot.js OUT.png [light|dark] [WIDTH]
import { chromium } from "@playwright/test";
import { launchOptions, serveSite } from "./site.js";

const [path, scheme, width = "1280"] = process.argv.slice(2);
const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({
  colorScheme: scheme === "dark" ? "dark" : "light",
  viewport: { width: Number(width), height: 820 },
});
await page.goto(site.url);
await page.getByRole("table", { name: "Captures" }).waitFor();
await page.screenshot({ path, fullPage: true });
await browser.close();
site.close();
