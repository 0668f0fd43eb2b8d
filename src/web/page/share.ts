// A project as a link, and as a page of its own.

import { decode, encode } from "@msgpack/msgpack";
import { byId, download, part, stem } from "./dom.ts";
import { pack, unpack } from "./packing.ts";
import type { NamedFile, Project } from "./protocol.ts";

export const LINK_START = "#v1=";
const LONGEST_LINK = 1_000_000;
const LONGEST_SAFE_LINK = 8000;

/** As it was before any script changed it. */
const original = document.documentElement.cloneNode(true) as HTMLElement;

/** The page that a listing was taken from stays behind. */
function packed(project: Project): Promise<string> {
  const files = project.files.filter(({ name }) => !project.sources.includes(name));
  const shared = project.isEditable ? { ...project, files, sources: [], selection: null } : project;
  return pack(encode(shared).slice());
}

/** What is in it is checked when the Rust first reads it. */
export async function unpacked(text: string): Promise<Project> {
  return decode(await unpack(text)) as Project;
}

/** What a page that has been saved holds. */
export function gameIn({ name, bytes }: NamedFile): string | undefined {
  if (!/\.html?$/i.test(name)) return undefined;
  return /<script id="game" type="text\/plain">([\w-]+)</.exec(
    new TextDecoder().decode(bytes),
  )?.[1];
}

function pageOf(name: string, game: string): string {
  const page = original.cloneNode(true) as HTMLElement;
  page.querySelector("#game")?.replaceChildren(game);
  page.querySelector("title")?.replaceChildren(stem(name));
  return `<!doctype html>\n${page.outerHTML}`;
}

function adviceOn(link: string): string {
  if (link.length > LONGEST_LINK) return "This is too large for a link.";
  if (location.protocol === "file:")
    return "This page is on your disk, so its links work only here. Put it on a web site to send them.";
  if (link.length > LONGEST_SAFE_LINK) return "Some mail and chat programs cut a link this long.";
  return "The listing is inside the link. No server keeps it.";
}

export async function showShareDialog(project: Project): Promise<void> {
  const game = await packed(project);
  const link = new URL(LINK_START + game, location.href).href;
  const field = byId("link", HTMLInputElement);
  field.value = link.length > LONGEST_LINK ? "" : link;
  part("link-advice").textContent = adviceOn(link);
  part("copy-link").onclick = async (): Promise<void> => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      part("link-advice").textContent = "Copied.";
    } catch {
      part("link-advice").textContent = "The browser will not copy it. Press Ctrl+C.";
    }
  };
  part("save-page").onclick = (): void =>
    download(`${stem(project.name)}-typein.html`, pageOf(project.name, game));
  byId("share-dialog", HTMLDialogElement).showModal();
}
