// Plays the machine's samples, one stretch straight after another.

import type { Sound } from "./protocol.ts";

const SAMPLE_RATE = 44_100;
/** In seconds: how late a stretch may come without a gap, and how far sound may lag the picture. */
const RESERVE = 0.08;
const MOST_LAG = 0.5;

export class Speaker {
  private context: AudioContext | undefined;
  private end = 0;
  isMuted = false;

  play({ samples, speed }: Sound): void {
    // A browser allows no sound before the reader's first key or click.
    if (samples.length === 0 || this.isMuted || !navigator.userActivation.hasBeenActive) return;
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    const { context } = this;
    if (context.state === "suspended") void context.resume();
    if (this.end > context.currentTime + MOST_LAG) return;
    if (this.end <= context.currentTime)
      this.end = Math.round((context.currentTime + RESERVE) * SAMPLE_RATE) / SAMPLE_RATE;
    const buffer = context.createBuffer(1, samples.length / 2, SAMPLE_RATE);
    const words = new Int16Array(samples.slice().buffer);
    buffer.copyToChannel(
      Float32Array.from(words, (word) => word / 32768),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
    source.connect(context.destination);
    source.start(this.end);
    this.end += buffer.duration / speed;
  }
}
