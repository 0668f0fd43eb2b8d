// Files on their way in.

import { byId } from "./dom.ts";
import type { NamedFile } from "./protocol.ts";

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
