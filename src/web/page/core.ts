// One instance of the WebAssembly module.

import { decode, encode } from "@msgpack/msgpack";
import type { Call, Reply, Request } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  typein_buffer(length: number): number;
  typein_answer(): number;
}

export class Core {
  private constructor(private readonly exports: Exports) {}

  static async of(module: WebAssembly.Module): Promise<Core> {
    const page = { milliseconds: (): number => performance.now() };
    const instance = await WebAssembly.instantiate(module, { page });
    return new Core(instance.exports as unknown as Exports);
  }

  call<C extends Call>(call: C, request: Request<C>): Reply<C> {
    const bytes = encode({ [call]: request });
    this.buffer(bytes.length).set(bytes);
    const reply = decode(this.buffer(this.exports.typein_answer()).slice()) as
      | { Ok: Reply<C> }
      | { Err: string };
    if ("Err" in reply) throw new Error(reply.Err);
    return reply.Ok;
  }

  private buffer(length: number): Uint8Array {
    const address = this.exports.typein_buffer(length) >>> 0;
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }
}
