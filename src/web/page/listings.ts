// The choice among the listings of a page, or the programs of a disk.

import { byId, make, part } from "./dom.ts";
import type { Opened } from "./protocol.ts";

export function showListings(
  { project, table, isPage }: Opened,
  choose: (selection: string | null) => void,
): void {
  const details = byId("listings", HTMLDetailsElement);
  const rows = table.filter(([number]) => number !== "-");
  const chosen = project.selection?.split(",") ?? [];
  details.hidden = rows.length < 2;
  details.open = project.text === "";
  const which = project.selection ?? (isPage ? "those that go together" : "the first");
  part("listings-title").textContent =
    `${rows.length} listings in ${project.sources.join(", ")}: ${which}`;
  const labels = rows.map(([number, language, place, opening]) => {
    const type = isPage ? "checkbox" : "radio";
    const box = Object.assign(make("input", ""), { type, name: "listing", value: number });
    box.checked = chosen.includes(number);
    const about = `${language}, ${place}`;
    return make(
      "label",
      "",
      box,
      number,
      make("code", "name", opening),
      make("span", "quiet date", about),
    );
  });
  part("listing-rows").replaceChildren(...labels);
  const form = byId("listings-form", HTMLFormElement);
  form.onsubmit = (event): void => {
    event.preventDefault();
    choose(new FormData(form).getAll("listing").join(",") || null);
  };
}
