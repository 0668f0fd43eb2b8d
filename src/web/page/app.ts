// All the ways to open a project, and the browser's history of them.

import type { Core } from "./core.ts";
import { attempt, byId, part, tell } from "./dom.ts";
import { chooseFiles, filesIn, isScript, readFiles, textFile } from "./files.ts";
import { showListings } from "./listings.ts";
import { ProjectView } from "./project-view.ts";
import type { NamedFile, Opened } from "./protocol.ts";
import { gameIn, LINK_START, unpacked } from "./share.ts";
import { showExamples, showOwnWork } from "./welcome.ts";
import { givenId, Work } from "./work.ts";
import type { Workers } from "./workers.ts";

const NEW_LISTING = '10 PRINT "Hello"\n20 END\n';
/** The state of an entry in the history is this, or the id of a project. */
const WELCOME = "welcome";

export class App {
  private readonly view: ProjectView;

  constructor(
    core: Core,
    private readonly workers: Workers,
  ) {
    const catalogue = core.call("catalogue", {});
    this.view = new ProjectView(core, workers, (data) => this.pasteOverListing(data));
    this.view.offerLanguages(catalogue.languages);
    showExamples(catalogue, (file, source) => attempt(this.openExample(file, source)));
    this.listenToButtons();
    this.listenToPage();
  }

  /** Shows what the history names, or else the link, or else the game of a saved page. */
  async restore(): Promise<void> {
    tell("");
    const id: unknown = history.state;
    const work = typeof id === "string" ? await Work.find(id) : undefined;
    const game = id === WELCOME ? "" : part("game").textContent;
    const isLink = location.hash.startsWith(LINK_START);
    this.view.showListing(!game || isLink || work?.isOwn === true);
    if (work) await this.show(work, !work.isOwn);
    else if (isLink) await this.openShared(location.hash.slice(LINK_START.length));
    else await (game ? this.openShared(game) : this.showWelcome());
  }

  private listenToButtons(): void {
    part("home").onclick = (): void => {
      this.advanceHistory();
      void attempt(this.showWelcome());
    };
    part("open").onclick = (): void => chooseFiles((files) => this.take(readFiles(files)));
    part("typed").onclick = (): unknown => attempt(this.openTyped());
    part("paste").oninput = (): void => {
      part("typed").hidden = false;
    };
    part("new").onclick = (): unknown => attempt(this.openNew());
    part("close-notice").onclick = (): void => tell("");
  }

  private listenToPage(): void {
    addEventListener("popstate", () => attempt(this.restore()));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const data = event.dataTransfer;
      if (!data || (this.view.work && data.files.length === 0)) return;
      event.preventDefault();
      this.take(filesIn(data));
    });
    addEventListener("paste", (event) => {
      const data = event.clipboardData;
      const isInField =
        event.target instanceof Element && event.target.closest("input, .cm-editor");
      if (!data || isInField || event.defaultPrevented) return;
      event.preventDefault();
      if (!this.view.machine.type(data.getData("text/plain"))) this.take(filesIn(data));
    });
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) void this.view.machine.start("run");
    });
  }

  /** Says whether it has opened a new project. A listing with data files takes it as an edit. */
  private pasteOverListing(data: DataTransfer): boolean {
    const { files = [], sources = [] } = this.view.work?.project ?? {};
    const isNew = files.every(({ name }) => sources.includes(name));
    if (isNew) this.take(filesIn(data));
    return isNew;
  }

  private take(files: Promise<NamedFile[]>): void {
    void attempt(files.then((files) => this.openFiles(files)));
  }

  /** Scripts, and files that its listing names, are for the project that is open. */
  private async openFiles(files: NamedFile[]): Promise<void> {
    const [first] = files;
    if (!first) return;
    const game = gameIn(first);
    if (game) {
      this.advanceHistory();
      return this.openShared(game);
    }
    const text = this.view.work?.project.text.toUpperCase();
    const belongs = (file: NamedFile): boolean =>
      text !== undefined && (isScript(file) || text.includes(`"${file.name.toUpperCase()}"`));
    const script = files.find(isScript);
    if (files.every(belongs)) {
      this.view.addFiles(files);
      tell(`Added to Files: ${files.map(({ name }) => name).join(", ")}.`);
    } else {
      const opened = await this.open(files);
      await this.goTo(Work.of(opened), !script);
      const { sources } = opened.project;
      if (sources.length > 1)
        tell(`${sources.join(" and ")} are typed in together, as one program.`);
    }
    if (script) await this.view.machine.replay(script.name);
  }

  /** A phone's keyboard may insert its clipboard as if it were typed. */
  private async openTyped(): Promise<void> {
    const field = byId("paste", HTMLTextAreaElement);
    await this.openFiles([textFile("pasted.txt", field.value)]);
    field.value = "";
    part("typed").hidden = true;
  }

  private async openNew(): Promise<void> {
    const opened = await this.open([textFile("untitled.bas", NEW_LISTING)]);
    await this.goTo(Work.of(opened, givenId(NEW_LISTING)), false);
    this.view.editor.focus();
  }

  private async openExample(file: string, source: string): Promise<void> {
    const id = givenId(source);
    const work = (await Work.find(id)) ?? Work.of(await this.open([textFile(file, source)]), id);
    await this.goTo(work, true);
  }

  private open(files: NamedFile[]): Promise<Opened> {
    return this.workers.ask("open", { files, sources: [], selection: null });
  }

  private async openShared(text: string): Promise<void> {
    const id = givenId(text);
    let work = await Work.find(id);
    try {
      work ??= Work.of({ project: await unpacked(text), table: [], isPage: false }, id);
      await this.workers.ask("check", work.project);
    } catch {
      tell("This link cannot be read. It may have been cut short on its way.");
      return this.showWelcome();
    }
    await this.show(work, true);
  }

  private async choose(work: Work, selection: string | null): Promise<void> {
    await this.view.machine.show(work);
    const { files, sources } = work.project;
    const chosen = work.reopened(await this.workers.ask("open", { files, sources, selection }));
    await chosen.save();
    await this.show(chosen, true);
  }

  private goTo(work: Work, runs: boolean): Promise<void> {
    this.advanceHistory();
    return this.show(work, runs);
  }

  private advanceHistory(): void {
    tell("");
    this.view.showListing(true);
    history.pushState(WELCOME, "", location.href.split("#")[0]);
    scrollTo(0, 0);
  }

  private async show(work: Work, runs: boolean): Promise<void> {
    await this.view.show(work);
    showListings(work.stored, (selection) => attempt(this.choose(work, selection)));
    this.remember();
    work.onCopy = (): void => this.remember();
    if (work.stored.savedAt === 0) void work.save();
    if (runs) await this.view.machine.start("run");
  }

  private async showWelcome(): Promise<void> {
    await this.view.show(undefined);
    this.remember();
    await showOwnWork((work) => attempt(this.goTo(work, true)));
  }

  /** The link stays in the address for as long as the project is the link's. */
  private remember(): void {
    const id = this.view.work?.stored.id ?? WELCOME;
    const isLinks = id === givenId(location.hash.slice(LINK_START.length));
    history.replaceState(id, "", isLinks ? location.href : location.href.split("#")[0]);
  }
}
