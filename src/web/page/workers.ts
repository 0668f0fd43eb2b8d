// Whatever a listing can make slow is done in a worker of its own, which can be ended at any time.

import type { Call, FromWorker, Reply, Request, ToWorker } from "./protocol.ts";

declare const WORKER_SOURCE: string;

export interface Job {
  send<C extends Call>(call: C, request: Request<C>): void;
  end(): void;
}

export class Workers {
  private readonly url = URL.createObjectURL(
    new Blob([WORKER_SOURCE], { type: "text/javascript" }),
  );

  constructor(private readonly module: WebAssembly.Module) {}

  begin<C extends Call>(onReply: (reply: Reply<C>) => void, onFailure: (why: string) => void): Job {
    const worker = new Worker(this.url);
    const end = (): void => {
      worker.onmessage = null;
      worker.terminate();
    };
    const fail = (why: string): void => {
      end();
      onFailure(why);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker<C>>): void =>
      "reply" in data ? onReply(data.reply) : fail(data.failure);
    worker.onerror = (event): void => fail(event.message ?? "the browser starts no worker");
    return {
      send: (call, request) =>
        worker.postMessage({ module: this.module, call, request } satisfies ToWorker),
      end,
    };
  }

  ask<C extends Call>(call: C, request: Request<C>): Promise<Reply<C>> {
    return new Promise((resolve, reject) => {
      const job = this.begin<C>(
        (reply) => {
          job.end();
          resolve(reply);
        },
        (why) => reject(new Error(why)),
      );
      job.send(call, request);
    });
  }
}
