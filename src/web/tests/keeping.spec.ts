import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { ADDRESS, downloaded, fileOf, open, paste, press, printed, state, test } from "./reader.ts";

const APPENDING = '10 OPEN "A", 1, "LOG.TXT": PRINT #1, "x": PRINT LOF(1) > 0: CLOSE';
const MARKUP = "</script><img src=x onerror=alert(1)><!--";
/** Links that people have sent must open in every later release. */
const FORMAT_1 =
  "H4sIAAAAAAAAA2tfkpeYm7o0US8psXhJSWpFyaaAIE-_EAWlkozUzKJiJS5XP5dVmcWuKZkliUk5qYeXF-eXFiWnFk9YWZyak5pckpmfd2BFTmJeemlieuqBpWmZOanFEwCFL2oJVQAAAA";

function untilSaved(page: Page): Promise<void> {
  return expect.poll(() => page.evaluate(() => onbeforeunload === null)).toBe(true);
}

async function linkOf(page: Page): Promise<string> {
  await press(page, "Share");
  await expect(page.getByLabel("Link")).toBeVisible();
  const link = await page.getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("the listing and its program's files survive a reload", async ({ page }) => {
  await paste(page, APPENDING);
  await expect(state(page)).toHaveText("Ended");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\n20 REM kept");
  await untilSaved(page);
  await page.reload();
  await expect(page.locator(".cm-content")).toContainText("20 REM kept");
  await press(page, "Run");
  await expect(state(page)).toHaveText("Ended");
  expect((await fileOf(page, "LOG.TXT")).toString()).toMatch(/^x\r\nx\r\n/);
});

for (const [name, said] of [
  ["QuotaExceededError", "storage is full"],
  ["SecurityError", "refuses to store"],
] as const) {
  test(`a ${name} is told, and the program still runs`, async ({ page }) => {
    await page.evaluate((name) => {
      IDBObjectStore.prototype.put = (): never => {
        throw new DOMException("", name);
      };
    }, name);
    await paste(page, "PRINT 6 * 7\nEND");
    await expect(page.getByRole("alert")).toContainText(said);
    await expect(printed(page)).toContainText("42");
  });
}

test("a link runs its listing, and overwrites nothing", async ({ page }) => {
  await paste(page, 'PRINT "theirs"\nEND');
  await expect(state(page)).toHaveText("Ended");
  const link = await linkOf(page);
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText('PRINT "mine"\nEND');
  await untilSaved(page);
  await page.goto(link);
  await expect(page.locator(".cm-content")).toContainText("theirs");
  await expect(printed(page)).toHaveText("theirs\n");
  await page.locator("#home").click();
  await expect(page.locator("#own-list li")).toHaveText([/mine/]);
});

test("a link of format 1 opens, and one that is cut short says so", async ({ page }) => {
  const link = `${ADDRESS}#v1=${FORMAT_1}`;
  await page.goto(link);
  await expect(printed(page)).toHaveText("theirs\n");
  await page.goto(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut short");
});

test("a saved page opens into the program, and markup stays text", async ({ page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  const name = `${outputDir}/<img src=x>.bas`;
  writeFileSync(name, `PRINT "${MARKUP}"\nEND\n`);
  await open(page, [name]);
  await expect(printed(page)).toHaveText(MARKUP);
  await press(page, "Share");
  writeFileSync(`${outputDir}/game.html`, await downloaded(page, "Save as a page"));
  await page.goto(pathToFileURL(`${outputDir}/game.html`).href);
  await expect(printed(page)).toHaveText(MARKUP);
  await expect(page.locator("#name")).toHaveText("<img src=x>.bas");
  await expect(page.locator("#listing")).toBeHidden();
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test("two tabs that change one program keep both versions", async ({ page, context }) => {
  await paste(page, 'PRINT "first"\nEND');
  await expect(state(page)).toHaveText("Ended");
  const other = await context.newPage();
  await other.goto(ADDRESS);
  await press(other, "Open pasted.bas");
  for (const [tab, word] of [
    [other, "second"],
    [page, "third"],
  ] as const) {
    await tab.locator(".cm-content").click();
    await tab.keyboard.press("Control+a");
    await tab.keyboard.insertText(`PRINT "${word}"\nEND`);
    await untilSaved(tab);
  }
  await expect(page.getByRole("alert")).toContainText("Both are kept");
  await page.locator("#home").click();
  await expect(page.locator("#own-list li")).toHaveText([/third/, /second/]);
});
