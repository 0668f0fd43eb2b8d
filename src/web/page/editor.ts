// The listing's editor.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  type ViewUpdate,
} from "@codemirror/view";
import { breakpointField, breakpointLines, debugging, standAt } from "./breakpoints.ts";
import type { Core } from "./core.ts";
import { part } from "./dom.ts";
import { languageSupport, setLanguage } from "./language.ts";
import type { Mark, Project, Reply } from "./protocol.ts";

export interface EditorEvents {
  onEdit(text: string): void;
  onBreakpoints(): void;
  /** Over all of the text. Says whether it has been dealt with. */
  onPaste(data: DataTransfer): boolean;
  check(): Promise<Reply<"check">> | undefined;
}

export class Editor {
  private readonly view = new EditorView({ parent: part("editor") });
  private project: Project | undefined;
  private isCheckDue = false;

  constructor(
    private readonly core: Core,
    private readonly events: EditorEvents,
  ) {}

  show(project: Project): void {
    this.project = project;
    const extensions = [
      debugging,
      languageSupport(this.core),
      linter(() => this.diagnostics(), { delay: 250, needsRefresh: () => this.isCheckDue }),
      history(),
      drawSelection(),
      highlightSpecialChars(),
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap]),
      keymap.of([...searchKeymap, ...lintKeymap]),
      EditorState.readOnly.of(!project.isEditable),
      EditorView.contentAttributes.of({ "aria-label": "Listing" }),
      EditorView.updateListener.of((update) => this.follow(update)),
      EditorView.domEventHandlers({
        paste: (event) => this.paste(event),
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.view.setState(EditorState.create({ doc: project.text, extensions }));
  }

  focus(): void {
    this.view.focus();
  }

  breakpoints(): number[] {
    return breakpointLines(this.view.state);
  }

  checkAgain(): void {
    this.isCheckDue = true;
    this.view.dispatch({});
  }

  standAt(mark: Mark | null): void {
    const from = this.rangeOf(mark)?.from;
    const start = from === undefined ? null : this.view.state.doc.lineAt(from).from;
    this.view.dispatch({ effects: standAt.of(start) });
    if (start !== null) this.scrollTo(start);
  }

  goTo(mark: Mark): void {
    const range = this.rangeOf(mark);
    if (!range) return;
    this.view.dispatch({ selection: { anchor: range.from, head: range.to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Only the editor scrolls, so that a phone keeps the debugger's buttons in view. */
  private scrollTo(at: number): void {
    const { top, height } = this.view.lineBlockAt(at);
    const box = this.view.scrollDOM;
    if (top < box.scrollTop || top + 2 * height > box.scrollTop + box.clientHeight)
      box.scrollTop = top - box.clientHeight / 3;
  }

  private follow(update: ViewUpdate): void {
    if (update.docChanged) this.events.onEdit(update.state.doc.toString().toWellFormed());
    else if (update.state.field(breakpointField) !== update.startState.field(breakpointField))
      this.events.onBreakpoints();
  }

  private paste({ clipboardData }: ClipboardEvent): boolean {
    const { selection, doc } = this.view.state;
    if (!clipboardData || selection.main.to - selection.main.from < doc.length) return false;
    return this.events.onPaste(clipboardData);
  }

  private async diagnostics(): Promise<Diagnostic[]> {
    this.isCheckDue = false;
    const project = this.project;
    const checked = await this.events.check();
    if (!checked || project !== this.project) return [];
    const { language, messages } = checked;
    this.view.dispatch({ effects: setLanguage.of(language) });
    return messages.flatMap(({ severity, summary, mark }) => {
      const range = this.rangeOf(mark);
      return range ? [{ ...range, severity, message: summary }] : [];
    });
  }

  private rangeOf(mark: Mark | null): { from: number; to: number } | undefined {
    const doc: Text = this.view.state.doc;
    const isHere = mark?.file === this.project?.name || !this.project?.isEditable;
    if (!mark || !isHere || mark.line > doc.lines) return undefined;
    const line = doc.line(mark.line);
    const offset = (characters: number): number =>
      line.from + [...line.text].slice(0, characters).join("").length;
    return { from: offset(mark.column - 1), to: offset(mark.column - 1 + mark.length) };
  }
}
