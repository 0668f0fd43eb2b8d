// A project as the browser keeps it.

import { createStore, del, get, set, type UseStore, values } from "idb-keyval";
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

function ownId(): string {
  return `own:${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
}

/** FNV-1a. */
export function givenId(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `given:${text.length}-${hash >>> 0}`;
}

export class Work {
  private saving: "no" | "yes" | "again" = "no";

  private constructor(public stored: Stored) {}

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
    return this.stored.id.startsWith("own:");
  }

  /** The reader's change. It makes a copy of an example or a link. */
  edit(change: Partial<Project>): void {
    const id = this.isOwn ? this.stored.id : ownId();
    const isEdited = this.stored.isEdited || "text" in change;
    this.stored = { ...this.stored, id, isEdited, project: { ...this.project, ...change } };
    void this.save();
  }

  changeFiles(written: NamedFile[], removed: string[]): void {
    if (written.length + removed.length === 0) return;
    const gone = new Set([...removed, ...written.map(({ name }) => name)]);
    const files = [...this.project.files.filter(({ name }) => !gone.has(name)), ...written];
    this.stored = { ...this.stored, project: { ...this.project, files } };
    void this.save();
  }

  async save(): Promise<void> {
    if (this.saving !== "no") {
      this.saving = "again";
      return;
    }
    do {
      this.saving = "yes";
      await stored((store) => set(this.stored.id, { ...this.stored, savedAt: Date.now() }, store));
    } while (this.saving !== "yes");
    this.saving = "no";
  }

  async remove(): Promise<void> {
    await stored((store) => del(this.stored.id, store));
  }
}
