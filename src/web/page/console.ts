// What the program prints, and what typein says about it.

import { make, part } from "./dom.ts";
import type { ConsoleEntry, Mark, Message } from "./protocol.ts";

const MOST_CHARACTERS = 50_000;
const MOST_ENTRIES = 200;

export class Console {
  private readonly element = part("console");
  private entries: ConsoleEntry[] = [];
  private isStale = false;

  constructor(private readonly goTo: (mark: Mark) => void) {
    new ResizeObserver(() => this.element.scrollTo(0, this.element.scrollHeight)).observe(
      this.element,
    );
  }

  clear(): void {
    this.entries = [];
    this.isStale = true;
  }

  add(entry: ConsoleEntry): void {
    const last = this.entries.at(-1);
    if ("text" in entry && last && "text" in last)
      last.text = (last.text + entry.text).slice(-MOST_CHARACTERS);
    else this.entries = [...this.entries.slice(-MOST_ENTRIES), entry];
    this.isStale = true;
  }

  say(severity: Message["severity"], text: string): void {
    this.add({ message: { severity, text, summary: text, mark: null } });
  }

  draw(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 24;
    this.element.replaceChildren(...this.entries.map((entry) => this.elementOf(entry)));
    this.element.scrollTop = isAtEnd ? this.element.scrollHeight : scrollTop;
  }

  private elementOf(entry: ConsoleEntry): HTMLElement {
    if ("text" in entry) return make("span", "printed", entry.text.slice(-MOST_CHARACTERS));
    const { severity, text, mark } = entry.message;
    const element = make("div", `message ${severity}`, text);
    if (mark) element.ondblclick = (): void => this.goTo(mark);
    return element;
  }
}
