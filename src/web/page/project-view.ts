// The open project: its editor, its machine and its dialogs.

import { Checker } from "./checker.ts";
import type { Core } from "./core.ts";
import { attempt, byId, part } from "./dom.ts";
import { Editor } from "./editor.ts";
import { chooseFiles, readFiles } from "./files.ts";
import { showFilesDialog } from "./files-dialog.ts";
import { MachinePane } from "./machine-pane.ts";
import type { NamedFile } from "./protocol.ts";
import { showShareDialog } from "./share.ts";
import type { Work } from "./work.ts";
import type { Workers } from "./workers.ts";

export class ProjectView {
  readonly editor: Editor;
  readonly machine: MachinePane;
  work: Work | undefined;
  private readonly checker: Checker;
  private readonly language = byId("language", HTMLSelectElement);

  constructor(core: Core, workers: Workers, onPaste: (data: DataTransfer) => boolean) {
    this.editor = new Editor(core, {
      onEdit: (text) => this.work?.edit({ text }),
      onBreakpoints: () => this.machine.sendBreakpoints(),
      onPaste,
      check: () => this.work && this.checker.check(this.work.project),
    });
    this.checker = new Checker(workers, (mark) => this.editor.goTo(mark));
    this.machine = new MachinePane(workers, this.editor);
    this.listenToControls();
  }

  offerLanguages(names: string[]): void {
    this.language.append(...names.map((name) => new Option(name)));
  }

  async show(work: Work | undefined): Promise<void> {
    await this.machine.show(work);
    this.work = work;
    this.checker.clear();
    document.body.dataset.view = work ? "project" : "welcome";
    document.title = work ? `${work.project.name} - typein` : "typein";
    if (!work) return;
    const { name, language, text, isEditable } = work.project;
    part("name").textContent = name;
    part("read-only").hidden = isEditable || text === "";
    part("rename").hidden = !isEditable;
    this.language.value = language ?? "";
    this.editor.show(work.project);
  }

  /** One that has the name of another replaces it only if the reader agrees. */
  addFiles(files: NamedFile[]): void {
    const { work } = this;
    if (!work) return;
    const isWanted = ({ name }: NamedFile): boolean =>
      !work.hasFile(name) || confirm(`Replace ${name}?`);
    const { name: listing, isEditable } = work.project;
    if (isEditable && files.some(({ name }) => name === listing))
      throw new Error(`${listing} is the name of the listing, so rename that first`);
    work.editFiles(files.filter(isWanted), []);
    this.editor.checkAgain();
  }

  showListing(isShown: boolean): void {
    part("listing").hidden = !isShown;
    part("show-listing").ariaPressed = String(isShown);
  }

  private listenToControls(): void {
    const showFiles = (): void => this.work && showFilesDialog(this.work, this.machine);
    const add = async (files: File[]): Promise<void> => {
      byId("files-dialog", HTMLDialogElement).close();
      this.addFiles(await readFiles(files));
      showFiles();
    };
    part("files").onclick = showFiles;
    part("add-files").onclick = (): void => chooseFiles((files) => attempt(add(files)));
    part("rename").onclick = (): unknown => attempt(this.rename().then(showFiles));
    part("share").onclick = (): unknown => this.work && attempt(showShareDialog(this.work.project));
    part("show-listing").onclick = (): void => this.showListing(part("listing").hidden !== false);
    this.language.onchange = (): void => {
      this.work?.edit({ language: this.language.value || null });
      this.editor.checkAgain();
    };
  }

  private async rename(): Promise<void> {
    const { work } = this;
    const name = work && prompt("The listing's name", work.project.name)?.trim();
    if (!work || !name) return;
    if (work.hasFile(name)) throw new Error(`there is a file ${name} already`);
    work.edit({ name: name.toWellFormed().replaceAll(/[:/\\]/g, "-") });
    await this.show(work);
  }
}
