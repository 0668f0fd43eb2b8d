import { expect, type Page } from "@playwright/test";
import { paste, press, printed, state, test } from "./reader.ts";

const COUNTING =
  "10 LET total = 0\n20 FOR i = 1 TO 3\n30 LET total = total + i\n40 NEXT i\n50 PRINT total\n60 END";

async function write(page: Page, text: string): Promise<void> {
  await press(page, "Write your own");
  await expect(page.getByRole("textbox", { name: "Listing" })).toBeFocused();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

test("words are coloured, and a mistake is marked until it is mended", async ({ page }) => {
  await write(page, 'PRINT "😀"; 12 ! why\nPRNT 2\nEND');
  await expect(page.locator(".cm-content .string")).toHaveText('"😀"');
  await expect(page.locator(".cm-content .comment")).toHaveText("! why");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("PRNT");
  await page.locator("#problem", { hasText: "Line 2" }).click();
  await page.keyboard.type("PRINT");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.keyboard.press("Control+Enter");
  await expect(printed(page)).toContainText("😀 12");
});

test("names and keywords are completed, and HELP shows on hover", async ({ page }) => {
  await write(page, "LET random_walk = SQR(4)\n");
  await page.keyboard.type("rand");
  await expect(page.getByRole("option", { name: /^rand/ })).toHaveText([
    "random_walk",
    "randomize",
  ]);
  await page.keyboard.press("Escape");
  await page.locator(".keyword", { hasText: "SQR" }).hover();
  await expect(page.locator(".help")).toContainText("SQR(");
});

test("an assembler's directive has HELP on hover", async ({ page }) => {
  await paste(page, "* = $c000\n  lda #0\n  rts\n!byte 1, 2\n");
  await page.locator(".keyword", { hasText: "!byte" }).hover();
  await expect(page.locator(".help")).toContainText("a byte for each value");
});

test("a breakpoint stops the program, which then steps both ways", async ({ page }) => {
  await paste(page, COUNTING);
  await expect(state(page)).toHaveText("Ended");
  await page.locator(".cm-gutterElement", { hasText: /^3$/ }).click();
  await press(page, "Run");
  const total = page.getByRole("row", { name: /^total/i }).getByRole("cell");
  for (const [button, line, value] of [
    ["Step", "40", "1"],
    ["Resume", "30", "1"],
    ["Step", "40", "3"],
    ["Back", "30", "1"],
  ] as const) {
    await expect(state(page)).toHaveText("Paused");
    await press(page, button);
    await expect(page.locator(".present")).toContainText(line);
    await expect(total).toHaveText(value);
  }
  await page.getByLabel("Debugger command").fill("total + 100 * i");
  await page.keyboard.press("Enter");
  await expect(printed(page)).toContainText("201");
});

test("a step begins a run of machine code, with its registers", async ({ page }) => {
  await paste(page, "* = $c000\n  lda #$41\n  ldx #2\n  rts");
  await expect(state(page)).toHaveText("Ended");
  await page.getByText("Debugger", { exact: true }).click();
  await press(page, "Step");
  await expect(page.locator(".present")).toContainText("lda");
  await press(page, "Step");
  await expect(page.locator(".present")).toContainText("ldx");
  await expect(page.locator("#remark")).toContainText("41");
});

test("on a machine with a text screen, a stopped program's values can be asked for", async ({
  page,
}) => {
  await paste(page, '10 CLS: A% = 6: PRINT "GO"\n20 GOTO 20');
  await expect(printed(page)).toContainText("GO");
  await press(page, "Stop");
  await page.getByText("Debugger", { exact: true }).click();
  await page.getByLabel("Debugger command").fill("A% * 7");
  await page.keyboard.press("Enter");
  await expect(printed(page)).toContainText("42");
  await expect(printed(page)).toBeVisible();
});
