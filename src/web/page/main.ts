import { App } from "./app.ts";
import { Core } from "./core.ts";
import { attempt, part } from "./dom.ts";
import { unpack } from "./packing.ts";
import { Workers } from "./workers.ts";

async function main(): Promise<void> {
  const module = await WebAssembly.compile(await unpack(part("core").textContent));
  await new App(await Core.of(module), new Workers(module)).restore();
}

void attempt(main());
