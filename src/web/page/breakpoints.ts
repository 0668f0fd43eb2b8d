// The editor's breakpoints, and the line at which the program stands.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  keymap,
  lineNumberMarkers,
  lineNumbers,
} from "@codemirror/view";

class Breakpoint extends GutterMarker {
  override elementClass = "breakpoint";
}

const toggle = StateEffect.define<number>();

/** Takes the start of a line. */
export const standAt = StateEffect.define<number | null>();

export const breakpointField = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(before, { changes, effects, newDoc }) {
    const set = before.map(changes);
    const at = effects.find((it) => it.is(toggle))?.value;
    if (at === undefined) return set;
    const others = set.update({ filter: (from) => newDoc.lineAt(from).from !== at });
    return others.size < set.size ? others : set.update({ add: [new Breakpoint().range(at)] });
  },
  provide: (field) => lineNumberMarkers.from(field),
});

const presentLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { effects, docChanged }) {
    const at = effects.find((it) => it.is(standAt))?.value;
    if (at === undefined && !docChanged) return before;
    if (typeof at !== "number") return Decoration.none;
    return Decoration.set(Decoration.line({ class: "present" }).range(at));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function breakpointLines(state: EditorState): number[] {
  const lines: number[] = [];
  state.field(breakpointField).between(0, state.doc.length, (from) => {
    lines.push(state.doc.lineAt(from).number);
  });
  return lines;
}

function toggleAt(view: EditorView, at: number): boolean {
  view.dispatch({ effects: toggle.of(view.state.doc.lineAt(at).from) });
  return true;
}

export const debugging: Extension = [
  breakpointField,
  presentLine,
  lineNumbers({ domEventHandlers: { mousedown: (view, line) => toggleAt(view, line.from) } }),
  keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
];
