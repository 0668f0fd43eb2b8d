// Which project is open, and all the ways to open one.

import type { Core } from "./core.ts";
import { byId, part, tell } from "./dom.ts";
import { Editor } from "./editor.ts";
import { chooseFiles, filesIn, isScript, readFiles, showFilesDialog, textFile } from "./files.ts";
import { showListings } from "./listings.ts";
import { MachinePane } from "./machine-pane.ts";
import type { NamedFile, Reply } from "./protocol.ts";
import { LINK_START, showShareDialog, unpacked } from "./share.ts";
import { showExamples, showOwnWork } from "./welcome.ts";
import { givenId, Work } from "./work.ts";
import type { Workers } from "./workers.ts";

const NEW_LISTING = '10 PRINT "Hello"\n20 END\n';

export class App {
  private readonly editor: Editor;
  private readonly machine: MachinePane;
  private readonly language = byId("language", HTMLSelectElement);
  private readonly detected = new Option("Detect the language", "");
  private work: Work | undefined;

  constructor(
    core: Core,
    private readonly workers: Workers,
  ) {
    this.editor = new Editor(core, {
      onEdit: (text) => this.edit({ text }),
      onBreakpoints: () => this.machine.sendBreakpoints(),
      onPaste: (data) => this.take(filesIn(data)),
      check: () => this.check(),
    });
    this.machine = new MachinePane(workers, this.editor);
    const catalogue = core.call("catalogue", {});
    this.language.append(this.detected, ...catalogue.languages.map((name) => new Option(name)));
    showExamples(catalogue, (file, source) => attempt(this.openExample(file, source)));
    this.listenToButtons();
    this.listenToPage();
  }

  /** A reload comes back to the same project; else a link or a saved page names one. */
  async begin(): Promise<void> {
    const id: unknown = history.state;
    const work = typeof id === "string" ? await Work.find(id) : undefined;
    const game = part("game").textContent;
    const isLink = location.hash.startsWith(LINK_START);
    if (game && !isLink && !work?.isOwn) showListing(false);
    if (work) await this.show(work, !work.isOwn);
    else if (isLink) await this.openShared(location.hash.slice(LINK_START.length));
    else await (game ? this.openShared(game) : this.showWelcome());
  }

  private listenToButtons(): void {
    part("home").onclick = (): void => attempt(this.showWelcome());
    part("open").onclick = (): void => chooseFiles((files) => this.take(readFiles(files)));
    part("new").onclick = (): void => attempt(this.openNew());
    part("files").onclick = (): void => this.work && showFilesDialog(this.work, this.machine);
    part("add-files").onclick = (): void => chooseFiles((files) => attempt(this.addFiles(files)));
    part("share").onclick = (): void => this.work && attempt(showShareDialog(this.work.project));
    part("show-listing").onclick = (): void => showListing(part("listing").hidden !== false);
    part("close-notice").onclick = (): void => tell("");
    this.language.onchange = (): void => {
      this.edit({ language: this.language.value || null });
      this.editor.checkAgain();
    };
  }

  private listenToPage(): void {
    addEventListener("hashchange", () => attempt(this.begin()));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const data = event.dataTransfer;
      if (!data || (this.work && data.files.length === 0)) return;
      event.preventDefault();
      this.take(filesIn(data));
    });
    addEventListener("paste", (event) => {
      const data = event.clipboardData;
      const isInField =
        event.target instanceof Element && event.target.closest("input, .cm-editor");
      if (!data || isInField || event.defaultPrevented) return;
      event.preventDefault();
      if (!this.machine.type(data.getData("text/plain"))) this.take(filesIn(data));
    });
    addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) void this.machine.start("run");
    });
  }

  private take(files: Promise<NamedFile[]>): void {
    attempt(files.then((files) => this.openFiles(files)));
  }

  /** Scripts on their own are for the project that is open. */
  private async openFiles(files: NamedFile[]): Promise<void> {
    if (files.length === 0) return;
    const script = files.find(isScript);
    if (this.work && files.every(isScript)) this.work.changeFiles(files, []);
    else
      await this.show(Work.of(await this.workers.ask("open", { files, selection: null })), !script);
    if (script) await this.machine.replay(script.name);
  }

  private async addFiles(files: File[]): Promise<void> {
    const { work } = this;
    if (!work) return;
    work.changeFiles(await readFiles(files), []);
    showFilesDialog(work, this.machine);
    this.editor.checkAgain();
  }

  private async openNew(): Promise<void> {
    const files = [textFile("untitled.bas", NEW_LISTING)];
    const opened = await this.workers.ask("open", { files, selection: null });
    await this.show(Work.of(opened, givenId(NEW_LISTING)), false);
    this.editor.focus();
  }

  private async openExample(file: string, source: string): Promise<void> {
    const id = givenId(source);
    const request = { files: [textFile(file, source)], selection: null };
    await this.show(
      (await Work.find(id)) ?? Work.of(await this.workers.ask("open", request), id),
      true,
    );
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

  /** Edits are kept, as a project of their own. */
  private async choose(selection: string | null): Promise<void> {
    if (!this.work) return;
    const { project, isEdited, id } = this.work.stored;
    const opened = await this.workers.ask("open", { files: project.files, selection });
    await this.show(this.work.isOwn && !isEdited ? Work.of(opened, id) : Work.of(opened), true);
  }

  private async show(work: Work, runs: boolean): Promise<void> {
    await this.machine.show(work);
    this.work = work;
    const { name, language, text } = work.project;
    document.body.dataset.view = "project";
    document.title = `${name} - typein`;
    part("name").textContent = name;
    part("read-only").hidden = work.project.isEditable || text === "";
    this.language.value = language ?? "";
    this.editor.show(work.project);
    showListings(work.stored, (selection) => attempt(this.choose(selection)));
    this.remember();
    void work.save();
    if (runs) await this.machine.start("run");
  }

  private async showWelcome(): Promise<void> {
    await this.machine.show(undefined);
    this.work = undefined;
    this.remember();
    document.body.dataset.view = "welcome";
    document.title = "typein";
    showListing(true);
    await showOwnWork((work) => attempt(this.show(work, true)));
  }

  private edit(change: { text: string } | { language: string | null }): void {
    const wasOwn = this.work?.isOwn;
    this.work?.edit(change);
    if (!wasOwn) this.remember();
  }

  /** The link stays in the address for as long as the project is the link's. */
  private remember(): void {
    const id = this.work?.stored.id ?? null;
    const isLinks = id === givenId(location.hash.slice(LINK_START.length));
    history.replaceState(id, "", isLinks ? location.href : location.href.split("#")[0]);
  }

  private async check(): Promise<Reply<"check">> {
    if (!this.work) return { language: "full-basic", messages: [] };
    const { project } = this.work;
    const checked = await this.workers.ask("check", project);
    this.detected.text = project.language
      ? "Detect the language"
      : `${checked.language} (detected)`;
    const faults = checked.messages.filter(({ severity }) => severity !== "info");
    const [first] = faults;
    const place = first?.mark ? `Line ${first.mark.line}: ` : "";
    const more = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
    const problem = part("problem");
    problem.textContent = first ? place + first.summary.replace("\n", "; ") + more : "";
    problem.className = first?.severity ?? "";
    problem.hidden = !first;
    problem.onclick = (): void => (first?.mark ? this.editor.goTo(first.mark) : undefined);
    return checked;
  }
}

function showListing(isShown: boolean): void {
  part("listing").hidden = !isShown;
  part("show-listing").ariaPressed = String(isShown);
}

export function attempt(action: Promise<void>): void {
  action.catch((error: unknown) =>
    tell(`That did not work: ${error instanceof Error ? error.message : error}.`),
  );
}
