import { expect, test } from "./playground.js";

const SUM = `
/*0000*/ MOV R0, RZ ;
/*0010*/ MOV R4, 0x10 ;
/*0020*/ LDL R5, [R1] ;
/*0030*/ FADD R0, R0, R5 ;
/*0040*/ IADD3 R4, R4, -0x1, RZ ;
/*0050*/ ISETP.NE.AND P0, PT, R4, RZ, PT ;
/*0060*/ @P0 BRA 0x20 ;
/*0070*/ MOV R5, 0x1 ;
/*0080*/ STG.E desc[UR4][R2.64], R5 ;
/*0090*/ EXIT ;
`;

test.beforeEach(async ({ app }) => {
  await app.upload("sum.sass", SUM);
  await expect(app.dump).toContainText("10 instructions");
});

test("the gutter brackets a loop and marks its blocks, and a branch links to its target", async ({ app }) => {
  await expect(app.line(/starts a loop/)).toHaveText([/^0020/]);
  await expect(app.line(/ends a loop/)).toHaveText([/^0060/]);
  await expect(app.listing.locator(".bracket")).toHaveCount(5);
  await expect(app.line(/branch target/)).toHaveText([/^0020/]);
  await expect(app.line(/^0070/)).toHaveAccessibleName(/starts a block/);
  await app.listing.getByRole("link", { name: "0x20" }).click();
  await expect(app.selectedLine).toContainText("LDL R5");
  await app.line(/^0060/).locator(".offset").click();
  await expect(app.selectedLine).toContainText("BRA");
  await app.listing.press("Enter");
  await expect(app.selectedLine).toContainText("LDL R5");
});

test("a register shows where its value is written and read, by pointer or keyboard", async ({ app, page }) => {
  const bar = page.getByRole("group", { name: "Register uses" });
  await app.line(/^0030/).getByText("R5").click();
  await expect(bar).toContainText("R5 is written on 1 line and read on 1 line");
  await expect(app.line(/writes/)).toHaveText([/^0020/]);
  await expect(app.line(/reads/)).toHaveText([/^0030/]);
  await expect(app.listing.locator(".written")).toHaveText(["R5"]);
  await app.button("Previous use").click();
  await expect(app.selectedLine).toContainText("LDL R5");
  await app.listing.press("Escape");
  await expect(bar).toBeHidden();
  await expect(app.listing.locator(".written, .read")).toHaveCount(0);

  await app.line(/^0060/).locator(".offset").click();
  await app.listing.press("r");
  await expect(app.line(/writes/)).toHaveText([/ISETP/]);
});

test("a ready-made question is picked, and arrives as a matcher to edit", async ({ app }) => {
  await app.control("Matcher kind").selectOption({ label: "Spills inside a loop" });
  await expect(app.matcher).toHaveValue(/^in_loop\(/);
  await expect(app.control("Matcher kind")).toHaveValue("in_loop");
  await expect(app.result).toHaveText(/^1 match\b/);
  await expect(app.selectedLine).toContainText("LDL R5");
});
