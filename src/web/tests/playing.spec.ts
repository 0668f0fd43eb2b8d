import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  downloaded,
  example,
  fileOf,
  paste,
  press,
  printed,
  shows,
  state,
  test,
  typein,
} from "./reader.ts";

const KEYS =
  '10 PRINT "GO"\n20 K$ = INKEY$: IF K$ = "" THEN 20\n30 PRINT ASC(RIGHT$(K$, 1));: GOTO 20';
/** Port 2 reads 127 at rest. Left takes 4 away, and fire 16. */
const JOYSTICK = '10 PRINT "GO"\n20 J=PEEK(56320): IF J<>127 THEN PRINT J\n30 GOTO 20';

test("keys reach the program, and Tab leaves it", async ({ page }) => {
  await paste(page, KEYS);
  await expect(printed(page)).toContainText("GO");
  for (const key of ["a", "Shift+B", "ArrowLeft", "Escape", "Tab", "z"])
    await page.keyboard.press(key);
  await expect(printed(page)).toHaveText(/GO\s+97\s+66\s+75\s+27\s*$/);
});

test("a question is answered in the reply field", async ({ page }) => {
  await paste(page, 'INPUT PROMPT "Name? ": n$\nPRINT "Hello, "; n$\nEND');
  await expect(page.getByLabel("Reply")).toBeFocused();
  await page.keyboard.type("Жанна\n");
  await expect(printed(page)).toHaveText("Name? Жанна\nHello, Жанна\n");
});

test("an endless loop can be paused, resumed and stopped", async ({ page }) => {
  await paste(page, "DO\nLET n = n + 1\nPRINT n\nLOOP\nEND");
  await expect(printed(page)).toContainText("0");
  for (const [button, then] of [
    ["Pause", "Paused"],
    ["Resume", "Running"],
    ["Restart", "Running"],
    ["Stop", "Ended"],
  ] as const) {
    await press(page, button);
    await expect(state(page)).toHaveText(then);
  }
});

test("at full speed a long wait takes no time", async ({ page }) => {
  await paste(page, "WAIT DELAY 600\nEND");
  await expect(state(page)).toHaveText("Running");
  await page.getByLabel("Speed").selectOption("max");
  await expect(state(page)).toHaveText("Ended");
});

test("a tone comes to the loudspeaker at its pitch", async ({ page }) => {
  await page.evaluate(() => {
    const heard: number[] = [];
    Object.assign(window, { heard });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when): void {
      heard.push(...(this.buffer?.getChannelData(0) ?? []));
      start.call(this, when);
    };
  });
  await page.getByLabel("Paste a listing").click();
  await paste(page, "10 SOUND 440, 9: A% = 1");
  await expect(state(page)).toHaveText("Ended");
  const heard: number[] = await page.evaluate(() => Reflect.get(window, "heard"));
  const tenth = heard.slice(4410, 8820);
  const rises = tenth.filter((sample, at) => sample > 0 && (tenth[at - 1] ?? 1) <= 0);
  expect(Math.abs(rises.length - 44)).toBeLessThanOrEqual(1);
});

test("a gamepad works the joystick", async ({ page }) => {
  await paste(page, JOYSTICK);
  await expect(printed(page)).toContainText("GO");
  await page.evaluate(() => {
    navigator.getGamepads = () => [
      { axes: [-1, 0], buttons: [{ pressed: true }] } as unknown as Gamepad,
    ];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await expect(printed(page)).toContainText("107");
});

test("the command replays a recorded game to the same picture", async ({ page }, { outputDir }) => {
  await example(page, "snake.bas");
  await expect(printed(page)).toContainText("Space to play");
  await press(page, "Record");
  await expect(state(page)).toHaveText("Recording");
  await expect(printed(page)).toContainText("Space to play");
  await page.keyboard.press(" ");
  await expect(printed(page)).toContainText(/Length\s+3/);
  await page.keyboard.press("ArrowLeft");
  await expect(printed(page)).toContainText("You hit the wall");
  const script = await downloaded(page, "Save recording");
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/game.play`, script);
  writeFileSync(`${outputDir}/snake.bas`, await fileOf(page, "snake.bas"));
  typein(outputDir, "game.play", "--screenshot", "end.png");
  expect(await shows(page, `${outputDir}/end.png`)).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the joystick works, and nothing is wider than the screen", async ({ page }) => {
    const width = (): Promise<number> => page.evaluate(() => document.documentElement.scrollWidth);
    expect(await width()).toBe(360);
    await paste(page, JOYSTICK);
    await expect(printed(page)).toContainText("GO");
    await page.locator("#stick").tap({ position: { x: 15, y: 68 } });
    await expect(printed(page)).toContainText("123");
    await page.getByText("Fire", { exact: true }).tap();
    await expect(printed(page)).toContainText("111");
    expect(await width()).toBe(360);
  });

  test("the keyboard types", async ({ page }) => {
    await paste(page, KEYS);
    await expect(printed(page)).toContainText("GO");
    await page.getByText("Keyboard", { exact: true }).tap();
    for (const key of ["a", "Shift", "B"])
      await page.locator("#keys").getByText(key, { exact: true }).tap();
    await expect(printed(page)).toContainText(/97\s+66/);
  });
});
