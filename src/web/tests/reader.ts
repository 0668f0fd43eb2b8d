// What a reader does in the page, and the command to compare it with.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PROGRAMS = `${ROOT}/programs`;
export const ADDRESS = pathToFileURL(`${ROOT}/target/web/typein.html`).href;

/** Each test begins at the first screen, and fails at any error or request to a network. */
export const test = base.extend({
  page: async ({ page }, use): Promise<void> => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(http|ws)/.test(request.url()) && faults.push(request.url()));
    await page.goto(ADDRESS);
    await expect(page.getByRole("heading", { name: "Examples" })).toBeVisible();
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function typein(folder: string, ...words: string[]): string {
  const command = process.env.TYPEIN ?? `${ROOT}/target/debug/typein`;
  return execFileSync(command, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function example(page: Page, name: string): Promise<void> {
  return page.locator(".card", { hasText: name }).click();
}

export function printed(page: Page): Locator {
  return page.locator("#console");
}

export function state(page: Page): Locator {
  return page.locator("#state");
}

export async function paste(page: Page, text: string, type = "text/plain"): Promise<void> {
  await page.getByLabel("Paste a listing").evaluate(
    (field, [type = "", text = ""]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData(type, text);
      field.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    },
    [type, text],
  );
}

export async function open(page: Page, paths: string[]): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open files");
  await (await chooser).setFiles(paths);
}

export async function downloaded(page: Page, button: string): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await press(page, button);
  return readFileSync(await (await download).path());
}

export async function fileOf(page: Page, name: string): Promise<Buffer> {
  await press(page, "Files");
  const bytes = await downloaded(page, `Download ${name}`);
  await page.keyboard.press("Escape");
  return bytes;
}

/** As `#rrggbb`. */
export function pixel(page: Page, x: number, y: number): Promise<string> {
  return page.locator("#picture").evaluate(
    (canvas: HTMLCanvasElement, { x, y }) => {
      const channels = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [];
      return `#${Array.from(channels, (it) => it.toString(16).padStart(2, "0")).join("")}`;
    },
    { x, y },
  );
}

/** Whether the canvas has the pixels of a PNG file. */
export function shows(page: Page, path: string): Promise<boolean> {
  const url = `data:image/png;base64,${readFileSync(path, "base64")}`;
  return page.locator("#picture").evaluate(async (canvas: HTMLCanvasElement, src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const { width, height } = image;
    const other = new OffscreenCanvas(width, height).getContext("2d");
    other?.drawImage(image, 0, 0);
    const wanted = other?.getImageData(0, 0, width, height).data;
    const found = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return (
      found?.length === wanted?.length && found?.every((it, at) => it === wanted?.[at]) === true
    );
  }, url);
}
