// Answers the page's requests, and keeps a running program going in between.

import { Core } from "./core.ts";
import type { Call, FromWorker, Report, Request, ToWorker } from "./protocol.ts";

let core: Promise<Core> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let isTurnQueued = false;

// A timer takes 4 ms at least, and a message no time.
const turns = new MessageChannel();
turns.port1.onmessage = (): void => {
  isTurnQueued = false;
  void answer("advance", []);
};

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  core ??= Core.of(data.module);
  void answer(data.call, data.request);
};

async function answer(call: Call, request: Request<Call>): Promise<void> {
  try {
    if (!core) return;
    const reply = (await core).call(call, request);
    postMessage({ reply } satisfies FromWorker<Call>);
    if (call === "start" || call === "advance") schedule(reply as Report);
  } catch (error) {
    core = undefined;
    postMessage({ failure: String(error) } satisfies FromWorker<Call>);
  }
}

function schedule({ state, wait }: Report): void {
  clearTimeout(timer);
  if (state === "running" && wait > 0) timer = setTimeout(queueTurn, Math.ceil(wait));
  else if (state === "running") queueTurn();
}

function queueTurn(): void {
  if (!isTurnQueued) turns.port2.postMessage(null);
  isTurnQueued = true;
}
