// The dialog of a project's files.

import { button, byId, download, make, part, stem } from "./dom.ts";
import { isScript, textFile } from "./files.ts";
import type { MachinePane } from "./machine-pane.ts";
import type { NamedFile } from "./protocol.ts";
import type { Work } from "./work.ts";

export function showFilesDialog(work: Work, machine: MachinePane): void {
  const dialog = byId("files-dialog", HTMLDialogElement);
  const { name: listing, text, isEditable, files, sources } = work.project;
  const row = (file: NamedFile, mayGo: boolean): HTMLElement => {
    const { name, bytes } = file;
    const replay = (): void => {
      dialog.close();
      void machine.replay(name);
    };
    const remove = (): void => {
      if (confirm(`Delete ${name}?`)) work.editFiles([], [name]);
      showFilesDialog(work, machine);
    };
    return make(
      "li",
      "",
      make("span", "name", name),
      make("span", "quiet", `${bytes.length.toLocaleString("en")} bytes`),
      ...(isScript(file) ? [button("Replay", `Replay ${name}`, replay)] : []),
      ...(mayGo ? [button("Delete", `Delete ${name}`, remove)] : []),
      button("Download", `Download ${name}`, () => download(name, bytes)),
    );
  };
  part("file-list").replaceChildren(
    ...(isEditable ? [row(textFile(listing, text), false)] : []),
    ...files.map((file) => row(file, !sources.includes(file.name))),
  );
  part("save-picture").hidden = !machine.screen.isShown;
  part("save-picture").onclick = async (): Promise<void> => {
    const png = await machine.screen.png();
    if (png) download(`${stem(listing)}.png`, png);
  };
  if (!dialog.open) dialog.showModal();
}
