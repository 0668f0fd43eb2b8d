// The module has 32-bit addresses, and must still give every golden of the command's.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Core } from "../page/core.ts";
import { unpack } from "../page/packing.ts";
import type { NamedFile } from "../page/protocol.ts";
import { ROOT } from "./reader.ts";

const SCRIPT: NamedFile = {
  name: "to-the-end.play",
  bytes: new TextEncoder().encode("reply eof\nwait until ended within 10min\n"),
};

test("every listing that needs no input prints its golden", async () => {
  const page = readFileSync(`${ROOT}/target/web/typein.html`, "utf8");
  const packed = /<script id="core"[^>]*>([^<]*)/.exec(page)?.[1] ?? "";
  const core = await Core.of(await WebAssembly.compile(await unpack(packed)));
  const entries = readdirSync(`${ROOT}/tests`, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  let count = 0;
  for (const { parentPath: folder, name } of files.filter((it) =>
    /\.(bas|asm|tru)$/.test(it.name),
  )) {
    const beside = (extension: string): string => `${folder}/${name.replace(/\w+$/, extension)}`;
    if (!existsSync(beside("out")) || existsSync(beside("in")) || existsSync(beside("play")))
      continue;
    const neighbours = files
      .filter(({ parentPath }) => parentPath === folder)
      .map(({ name }) => ({ name, bytes: new Uint8Array(readFileSync(`${folder}/${name}`)) }));
    const listing = {
      name,
      text: "",
      isEditable: false,
      sources: [name],
      selection: null,
      language: null,
    };
    const project = { ...listing, files: [...neighbours, SCRIPT] };
    const report = core.call("replay", { project, script: SCRIPT.name });
    const text = report.console.map((entry) => ("text" in entry ? entry.text : "")).join("");
    expect.soft(text, name).toBe(readFileSync(beside("out"), "utf8").replaceAll("\r\n", "\n"));
    count++;
  }
  expect(count).toBeGreaterThan(100);
});
