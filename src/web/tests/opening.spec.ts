import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  example,
  fileOf,
  open,
  PROGRAMS,
  paste,
  pixel,
  press,
  printed,
  shows,
  state,
  test,
  typein,
} from "./reader.ts";

const LISTINGS: [language: string, listing: string, text: string][] = [
  ["full-basic", "PRINT 2 ^ 10\nEND", "1024"],
  ["gw-basic", "10 CLS: A% = 7: PRINT HEX$(A% * 37)", "103"],
  ["commodore-basic", '10 POKE 53280,0: PRINT "{clr}HI"', "HI"],
  ["acme", "* = $c000\n  lda #65\n  jsr $ffd2\n  lda #13\n  jsr $ffd2\n  rts", "A"],
];

for (const [language, listing, text] of LISTINGS) {
  test(`a pasted listing runs as ${language}`, async ({ page }) => {
    await paste(page, listing);
    await expect(state(page)).toHaveText("Ended");
    await expect(printed(page)).toContainText(text);
    await expect(page.getByLabel("Language")).toContainText(`${language} (detected)`);
  });
}

test("a pasted page is typed in, and draws the picture of its script", async ({ page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  typein(outputDir, `${PROGRAMS}/tutorial.html`, "--headless", "--screenshot", "fern.png");
  await paste(page, readFileSync(`${PROGRAMS}/tutorial.html`, "utf8"), "text/html");
  await expect(state(page)).toHaveText("Ended");
  await expect(page.locator(".cm-content")).not.toContainText("<pre");
  await expect.poll(() => shows(page, `${outputDir}/fern.png`)).toBe(true);
});

test("a disk's programs can be chosen", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/one.bas`, '10 POKE 53280,0: PRINT "FIRST"\n');
  writeFileSync(`${outputDir}/two.bas`, '10 POKE 53280,0: PRINT "SECOND"\n');
  typein(outputDir, "pack", "two.bas", "-o", "two.prg");
  typein(outputDir, "pack", "one.bas", "two.prg", "-o", "disk.d64");
  await open(page, [`${outputDir}/disk.d64`]);
  await expect(printed(page)).toContainText("FIRST");
  await page.getByText("2 listings in disk.d64").click();
  await page.getByRole("radio").last().check();
  await press(page, "Run the chosen");
  await expect(printed(page)).toContainText("SECOND");
});

test("dropped files run together, in the encoding that they were saved in", async ({ page }) => {
  const listing =
    '10 CLS: OPEN "I", 1, "DATA.TXT": INPUT #1, A$: PRINT "\xc9\xcd\xcd\xbb"; A$\r\n\x1a';
  await page.evaluate((listing) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["word\r\n"], "data.txt"));
    dataTransfer.items.add(new File([Uint8Array.from(listing, (c) => c.charCodeAt(0))], "BOX.BAS"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, listing);
  await expect(printed(page)).toContainText("╔══╗word");
});

test("a text without a listing says so", async ({ page }) => {
  await paste(page, "<html><body><pre>Nothing but words.</pre></body></html>", "text/html");
  await expect(state(page)).toHaveText("Failed");
  await expect(printed(page)).toContainText("no listing");
});

test("an example takes the mouse", async ({ page }) => {
  await example(page, "othello.bas");
  await expect(printed(page)).toContainText("You are black");
  await expect.poll(() => pixel(page, 140, 140)).toBe("#ffffff");
  const canvas = page.locator("#picture");
  const scale = await canvas.evaluate((it: HTMLCanvasElement) => it.clientWidth / it.width);
  await canvas.click({ position: { x: 100 * scale, y: 140 * scale } });
  await expect(printed(page)).toContainText("Black 3  White 3");
});

test("Back and Forward go between the first screen and a program", async ({ page }) => {
  await example(page, "pi.bas");
  await expect(state(page)).toHaveText("Ended");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Examples" })).toBeVisible();
  await page.goForward();
  await expect(page.locator("#name")).toBeVisible();
  await expect(printed(page)).toContainText("14159");
});

test("listings that are opened together stay among the files", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  for (const name of ["ann", "bob"])
    writeFileSync(`${outputDir}/${name}.bas`, `10 PRINT "${name}"\n20 END\n`);
  await open(page, [`${outputDir}/ann.bas`, `${outputDir}/bob.bas`]);
  await expect(page.getByRole("alert")).toContainText("typed in together");
  expect((await fileOf(page, "ann.bas")).toString()).toContain("ann");
});
