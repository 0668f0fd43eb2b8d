// Bytes as text: gzip, and then Base64 in its form for URLs.

import type { Bytes } from "./protocol.ts";

const MOST_BYTES = 64 << 20;

export async function pack(bytes: Bytes): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<Bytes> {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Uint8Array(characters.length);
  for (let at = 0; at < packed.length; at++) packed[at] = characters.charCodeAt(at);
  let length = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, output): void {
      length += chunk.length;
      if (length > MOST_BYTES) output.error(new Error("it is too large"));
      else output.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream.pipeThrough(limit)).arrayBuffer());
}
