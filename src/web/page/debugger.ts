// The debugger's buttons, its prompt, and what it shows of a program that stands still.

import { byId, make, part } from "./dom.ts";
import type { Inspection } from "./protocol.ts";

export function listenToDebugger(command: (line: string) => void): void {
  for (const button of part("steps").querySelectorAll("button"))
    button.onclick = (): void => command(button.value);
  const field = byId("command", HTMLInputElement);
  part("command-form").onsubmit = (event): void => {
    event.preventDefault();
    const line = field.value.trim().toWellFormed();
    if (line) command(line.startsWith(":") ? line : `:print ${line}`);
    field.value = "";
  };
}

export function showInspection(inspection: Inspection | null): void {
  part("remark").textContent = inspection?.remark ?? "";
  const rows = (inspection?.variables ?? []).map(([name, value]) =>
    make("tr", "", make("th", "", name), make("td", "", value)),
  );
  part("variables").replaceChildren(...rows);
}
