// The expected text and pixels are the command's.

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  example,
  fileOf,
  open,
  PROGRAMS,
  paste,
  printed,
  shows,
  state,
  test,
  typein,
} from "./reader.ts";

const names = readdirSync(PROGRAMS);

for (const script of names.filter((name) => name.endsWith(".play"))) {
  test(`${script} gives the command's text and pixels`, async ({ page }, { outputDir }) => {
    const stem = script.replace(".play", ".");
    const files = names.filter((name) => name.startsWith(stem) && !name.endsWith(".png"));
    for (const name of files) cpSync(`${PROGRAMS}/${name}`, `${outputDir}/${name}`);
    const text = typein(outputDir, script);
    await open(
      page,
      files.map((name) => `${PROGRAMS}/${name}`),
    );
    await expect(state(page)).toHaveText("Ended");
    expect((await page.locator(".printed").allTextContents()).join("")).toBe(text);
    for (const name of readdirSync(outputDir).filter((name) => name.endsWith(".png")))
      expect(await fileOf(page, name)).toEqual(readFileSync(`${outputDir}/${name}`));
    if (await page.locator("#picture").isHidden()) return;
    typein(outputDir, script, "--screenshot", "last.png");
    expect(await shows(page, `${outputDir}/last.png`)).toBe(true);
  });
}

test("pi.bas prints its golden", async ({ page }) => {
  await example(page, "pi.bas");
  await expect(state(page)).toHaveText("Ended");
  expect(await printed(page).textContent()).toBe(readFileSync(`${PROGRAMS}/pi.out`, "utf8"));
});

const DEEP = 100_000;
const PAST_LIMITS = {
  brackets: `PRINT ${"(".repeat(DEEP)}1${")".repeat(DEEP)}\nEND`,
  "brackets in ACME": `*=$1000\n lda #1\n !byte ${"(".repeat(DEEP)}1${")".repeat(DEEP)}\n rts`,
  blocks: `${"DO\n".repeat(2000)}${"LOOP\n".repeat(2000)}END`,
  macros: "*=$1000\n!macro m {\n lda #1\n +m\n}\n +m\n rts",
  recursion: "DEF f(n)=1+f(n+1)\nPRINT f(0)\nEND",
  "an array": "DIM a(100000,100000)\nMAT a=CON\nEND",
  "a string": 'LET a$="x"\nDO\nLET a$=a$ & a$\nLOOP\nEND',
};

for (const [what, listing] of Object.entries(PAST_LIMITS)) {
  test(`the limit on ${what} comes before the browser's`, async ({ page }) => {
    await paste(page, listing);
    await expect(state(page)).toHaveText("Failed");
    await expect(printed(page)).not.toContainText("the browser");
  });
}
