// Elements are made only here, and from text nodes, so that no text is ever read as HTML.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no element ${id}`);
}

export function part(id: string): HTMLElement {
  return byId(id, HTMLElement);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(text: string, label: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(make("button", "", text), {
    type: "button",
    ariaLabel: label,
    onclick: onClick,
  });
}

/** Says what has gone wrong, or has been done, until the reader closes it. */
export function tell(text: string): void {
  part("notice-text").textContent = text;
  part("notice").hidden = text === "";
}

/** Tells the reader if it fails. */
export async function attempt(action: Promise<void>): Promise<void> {
  try {
    await action;
  } catch (error) {
    tell(`That did not work: ${error instanceof Error ? error.message : error}.`);
  }
}

export function download(name: string, contents: BlobPart): void {
  const url = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
