// The first screen: the examples, and the reader's own programs.

import { button, make, part, stem } from "./dom.ts";
import type { Catalogue } from "./protocol.ts";
import { Work } from "./work.ts";

/** By the stems of their names, as `data:` URLs. */
declare const THUMBNAILS: Record<string, string>;

export function showExamples(
  catalogue: Catalogue,
  open: (file: string, source: string) => void,
): void {
  const cards = catalogue.examples.map(([file, about, source]) => {
    const src = THUMBNAILS[stem(file)];
    const opening = make("pre", "", source.split("\n").slice(0, 9).join("\n"));
    const picture = src ? Object.assign(make("img", ""), { src, alt: "" }) : opening;
    const thumbnail = Object.assign(make("span", "thumbnail", picture), { ariaHidden: "true" });
    const card = make(
      "button",
      "card",
      thumbnail,
      make("b", "", file),
      make("span", "quiet", about),
    );
    card.onclick = (): void => open(file, source);
    return card;
  });
  part("examples").replaceChildren(...cards);
}

export async function showOwnWork(open: (work: Work) => void): Promise<void> {
  const rows = (await Work.allOwn()).map((work) => {
    const { name, text } = work.project;
    const remove = async (): Promise<void> => {
      if (confirm(`Delete ${name} and its files?`)) await work.remove();
      await showOwnWork(open);
    };
    const date = new Date(work.stored.savedAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return make(
      "li",
      "",
      button(name, `Open ${name}`, async () => open((await Work.find(work.stored.id)) ?? work)),
      make("span", "name quiet", text.trimStart().slice(0, 200).split("\n")[0] ?? ""),
      make("span", "quiet date", date),
      button("Delete", `Delete ${name}`, remove),
    );
  });
  part("own-list").replaceChildren(...rows);
  part("own").hidden = rows.length === 0;
}
