// Files on their way in, and the dialog of a project's files.

import { button, byId, download, make, part, stem } from "./dom.ts";
import type { MachinePane } from "./machine-pane.ts";
import type { NamedFile } from "./protocol.ts";
import type { Work } from "./work.ts";

const MOST_BYTES = 32 << 20;

export function readFiles(files: Iterable<File>): Promise<NamedFile[]> {
  const read = async (file: File): Promise<NamedFile> => {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 32 MiB`);
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  };
  return Promise.all(Array.from(files, read));
}

export function textFile(name: string, text: string): NamedFile {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** Of what is pasted or dropped. A page's markup tells its listings better than its text does. */
export async function filesIn(data: DataTransfer): Promise<NamedFile[]> {
  if (data.files.length > 0) return readFiles(data.files);
  const [html, text] = [data.getData("text/html"), data.getData("text/plain")];
  if (/<pre[\s>]/i.test(html)) return [textFile("pasted.html", html)];
  return text.trim() ? [textFile("pasted.txt", text)] : [];
}

export function isScript({ name }: NamedFile): boolean {
  return /\.play$/i.test(name);
}

export function chooseFiles(onChosen: (files: File[]) => void): void {
  const chooser = byId("chooser", HTMLInputElement);
  chooser.value = "";
  chooser.onchange = (): void => onChosen([...(chooser.files ?? [])]);
  chooser.click();
}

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
      if (confirm(`Delete ${name}?`)) work.changeFiles([], [name]);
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
