// A project as the browser keeps it.

import { createStore, del, get, type UseStore, update, values } from "idb-keyval";
import { tell } from "./dom.ts";
import type { NamedFile, Opened, Project } from "./protocol.ts";

/** What is stored. A later release must read it. */
export interface Stored extends Opened {
  version: 1;
  /** An example or a link is `given:` and a hash until it is changed. All else is `own:`. */
  id: string;
  isEdited: boolean;
  savedAt: number;
}

let openedStore: UseStore | undefined;
let unsaved = 0;

function store(): UseStore {
  openedStore ??= createStore("typein", "projects");
  return openedStore;
}

function tellFailure(error: unknown): undefined {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full" : "The browser refuses to store anything";
  tell(`${cause}, so your work will be lost at a reload. Download it from Files.`);
}

async function stored<T>(action: (store: UseStore) => Promise<T>): Promise<T | undefined> {
  try {
    return await action(store());
  } catch (error) {
    return tellFailure(error);
  }
}

/** Storing takes a moment, in which the browser is to ask before it leaves the page. */
function countUnsaved(change: 1 | -1): void {
  unsaved += change;
  window.onbeforeunload = unsaved > 0 ? (event): void => event.preventDefault() : null;
}

function ownId(): string {
  return `own:${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
}

function isOwn({ id }: Stored): boolean {
  return id.startsWith("own:");
}

/** FNV-1a. */
export function givenId(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `given:${text.length}-${hash >>> 0}`;
}

export class Work {
  onCopy: (() => void) | undefined;
  private saving: "no" | "yes" | "again" = "no";

  private constructor(readonly stored: Stored) {}

  static of(opened: Opened, id: string = ownId()): Work {
    return new Work({ ...opened, version: 1, id, isEdited: false, savedAt: 0 });
  }

  static async find(id: string): Promise<Work | undefined> {
    const found = await stored((store) => get<Stored>(id, store));
    return found && new Work(found);
  }

  /** The newest first. */
  static async allOwn(): Promise<Work[]> {
    const all = (await stored((store) => values<Stored>(store))) ?? [];
    const works = all.sort((a, b) => b.savedAt - a.savedAt).map((it) => new Work(it));
    return works.filter((work) => work.isOwn);
  }

  get project(): Project {
    return this.stored.project;
  }

  get isOwn(): boolean {
    return isOwn(this.stored);
  }

  hasFile(name: string): boolean {
    return this.project.files.some((file) => file.name === name);
  }

  /** The reader's change. It makes a copy of an example or a link. */
  edit(change: Partial<Project>): void {
    if (!this.isOwn) this.becomeCopy();
    this.stored.isEdited ||= "text" in change;
    this.change(change);
  }

  editFiles(written: NamedFile[], removed: string[]): void {
    this.edit({ files: this.filesWith(written, removed) });
  }

  /** The program's change. */
  writeFiles(written: NamedFile[], removed: string[]): void {
    if (written.length + removed.length > 0)
      this.change({ files: this.filesWith(written, removed) });
  }

  async save(): Promise<void> {
    if (this.saving !== "no") {
      this.saving = "again";
      return;
    }
    countUnsaved(1);
    do {
      this.saving = "yes";
      await stored((store) => this.putIn(store));
    } while (this.saving !== "yes");
    this.saving = "no";
    countUnsaved(-1);
  }

  private change(change: Partial<Project>): void {
    this.stored.project = { ...this.project, ...change };
    void this.save();
  }

  private filesWith(written: NamedFile[], removed: string[]): NamedFile[] {
    const gone = new Set([...removed, ...written.map(({ name }) => name)]);
    return [...this.project.files.filter(({ name }) => !gone.has(name)), ...written];
  }

  private becomeCopy(): void {
    this.stored.id = ownId();
    this.onCopy?.();
  }

  /** What another tab has saved meanwhile is never replaced. */
  private async putIn(store: UseStore): Promise<void> {
    const next = { ...this.stored, savedAt: Date.now() };
    let isTaken = false;
    const choose = (old: Stored | undefined): Stored => {
      isTaken = isOwn(next) && old !== undefined && old.savedAt !== this.stored.savedAt;
      return old && isTaken ? old : next;
    };
    await update(next.id, choose, store);
    this.stored.savedAt = next.savedAt;
    if (!isTaken) return;
    this.becomeCopy();
    this.saving = "again";
    tell("Another tab has changed this program, so this one is now a copy. Both are kept.");
  }

  /** With other listings of the same files. Edits are kept, as a project of their own. */
  reopened(opened: Opened): Work {
    return this.isOwn && !this.stored.isEdited
      ? new Work({ ...this.stored, ...opened })
      : Work.of(opened);
  }

  async remove(): Promise<void> {
    await stored((store) => del(this.stored.id, store));
  }
}
