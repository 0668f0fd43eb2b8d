// Colours, completion and HELP in the editor, all from the Rust.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, type Line, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  hoverTooltip,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Core } from "./core.ts";
import { make } from "./dom.ts";

// These calls hold up the page, so what they are given is bounded.
const LONGEST_LINE = 2000;
const MOST_TEXT = 100_000;

export const setLanguage = StateEffect.define<string>();

export const languageField = StateField.define<string>({
  create: () => "full-basic",
  update: (language, { effects }) => effects.find((it) => it.is(setLanguage))?.value ?? language,
});

function colours(core: Core, view: EditorView): DecorationSet {
  const { doc } = view.state;
  const lines: Line[] = [];
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++)
    lines.push(doc.line(number));
  const tokens = core.call("colour", {
    language: view.state.field(languageField),
    lines: lines.map(({ text }) => text.slice(0, LONGEST_LINE).toWellFormed()),
  });
  const marks = lines.flatMap((line, index) =>
    (tokens[index] ?? [])
      .filter(([, from, to]) => from < to)
      .map(([kind, from, to]) =>
        Decoration.mark({ class: kind }).range(line.from + from, line.from + to),
      ),
  );
  return Decoration.set(marks, true);
}

function complete(core: Core, context: CompletionContext): CompletionResult | null {
  const begun = context.matchBefore(/[\p{L}_][\p{L}\d_]*\$?/u);
  if (!begun || (begun.text.length < 2 && !context.explicit)) return null;
  const { doc } = context.state;
  const language = context.state.field(languageField);
  const before = doc.sliceString(Math.max(0, begun.from - MOST_TEXT), begun.from);
  const text = `${before} ${doc.sliceString(begun.to, begun.to + MOST_TEXT)}`.toWellFormed();
  const { keywords, names } = core.call("words", { language, text });
  const isLower = begun.text !== begun.text.toUpperCase();
  const words = [...names, ...keywords.map((word) => (isLower ? word.toLowerCase() : word))];
  const fitting = words.filter((word) => word.toUpperCase().startsWith(begun.text.toUpperCase()));
  return { from: begun.from, options: fitting.map((label) => ({ label })) };
}

function help(core: Core, view: EditorView, at: number): Tooltip | null {
  const line = view.state.doc.lineAt(at);
  const language = view.state.field(languageField);
  const text = line.text.slice(0, LONGEST_LINE).toWellFormed();
  const [tokens = []] = core.call("colour", { language, lines: [text] });
  const column = at - line.from;
  const token = tokens.find(
    ([kind, from, to]) => kind === "keyword" && from <= column && column <= to,
  );
  if (!token) return null;
  const [, from, to] = token;
  const entries = core.call("help", { language, word: text.slice(from, to) });
  if (!entries) return null;
  return {
    pos: line.from + from,
    end: line.from + to,
    create: () => ({ dom: make("pre", "help", entries) }),
  };
}

export function languageSupport(core: Core): Extension {
  const colouring = ViewPlugin.define(
    (view) => ({
      marks: colours(core, view),
      update(update: ViewUpdate): void {
        const isOther =
          update.startState.field(languageField) !== update.state.field(languageField);
        if (update.docChanged || update.viewportChanged || isOther)
          this.marks = colours(core, update.view);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
  return [
    languageField,
    colouring,
    // Enter stays a new line until the reader has chosen from the list.
    autocompletion({
      override: [(context) => complete(core, context)],
      selectOnOpen: false,
      icons: false,
    }),
    hoverTooltip((view, at) => help(core, view, at)),
  ];
}
