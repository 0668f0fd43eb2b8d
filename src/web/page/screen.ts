// The machine's picture, and the mouse on it.

import { byId, part } from "./dom.ts";
import { keystroke } from "./keyboard.ts";
import type { Picture, Send } from "./protocol.ts";

/** A whole factor keeps all pixels the same size. It is taken unless it leaves less than this. */
const LEAST_SHARE = 0.75;

export class Screen {
  private readonly canvas = byId("picture", HTMLCanvasElement);
  private readonly frame = part("screen");
  private shownSize: [number, number] = [1, 1];

  constructor(send: Send) {
    new ResizeObserver(() => this.fit()).observe(this.frame);
    const move = ({ clientX, clientY }: PointerEvent): void => {
      const box = this.canvas.getBoundingClientRect();
      const x = ((clientX - box.left) / box.width) * this.canvas.width;
      const y = ((clientY - box.top) / box.height) * this.canvas.height;
      send({ pointer: [Math.floor(x), Math.floor(y)] });
    };
    const nameOf = ({ button }: PointerEvent): string =>
      button === 2 ? "MouseRight" : "MouseLeft";
    this.canvas.onpointermove = move;
    this.canvas.onpointerdown = (event): void => {
      this.canvas.setPointerCapture(event.pointerId);
      move(event);
      send({ press: keystroke(nameOf(event)) });
    };
    this.canvas.onlostpointercapture = (): void => {
      send({ release: "MouseLeft" });
      send({ release: "MouseRight" });
    };
    this.canvas.oncontextmenu = (event): void => event.preventDefault();
  }

  get isShown(): boolean {
    return !this.frame.hidden;
  }

  clear(): void {
    this.frame.hidden = true;
  }

  draw({ size: [width, height], shownSize, border, rgba }: Picture): void {
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    this.frame.style.setProperty("--border", border);
    if (this.frame.hidden || shownSize.join() !== this.shownSize.join()) {
      this.shownSize = shownSize;
      this.frame.hidden = false;
      this.frame.style.setProperty("--shape", shownSize.join("/"));
      this.fit();
    }
  }

  png(): Promise<Blob | null> {
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  private fit(): void {
    const [width, height] = this.shownSize;
    const most =
      Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height) * devicePixelRatio;
    const isWhole = Math.floor(most) >= most * LEAST_SHARE;
    const scale = (isWhole ? Math.floor(most) : most) / devicePixelRatio;
    Object.assign(this.canvas.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
      imageRendering: isWhole || most > 2 ? "pixelated" : "auto",
    });
  }
}
