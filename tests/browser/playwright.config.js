import { defineConfig } from "@playwright/test";
import { launchOptions } from "./site.js";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: true,
  reporter: "list",
  // Generous, so that a busy machine fails nothing: no test here measures time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1360, height: 860 }, permissions: ["clipboard-read", "clipboard-write"] },
});
