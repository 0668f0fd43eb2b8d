// What the page and the Rust in `..` say to each other.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  bytes: Bytes;
}

export interface Project {
  name: string;
  text: string;
  isEditable: boolean;
  sources: string[];
  selection: string | null;
  language: string | null;
  files: NamedFile[];
}

export interface Opened {
  project: Project;
  table: [number: string, language: string, place: string, opening: string][];
  isPage: boolean;
}

export interface Mark {
  file: string;
  line: number;
  column: number;
  length: number;
}

export interface Message {
  severity: "error" | "warning" | "info";
  text: string;
  summary: string;
  mark: Mark | null;
}

export type ConsoleEntry = { text: string } | { message: Message };

export interface Picture {
  size: [number, number];
  shownSize: [number, number];
  border: string;
  rgba: Bytes;
}

export interface Sound {
  samples: Bytes;
  speed: number;
}

export interface Inspection {
  mark: Mark | null;
  remark: string;
  variables: [name: string, value: string][];
}

export type State = "running" | "paused" | "ended" | "failed";

export interface Report {
  state: State;
  wait: number;
  wantsLine: boolean;
  hasConsole: boolean;
  console: ConsoleEntry[];
  picture: Picture | null;
  sound: Sound;
  written: NamedFile[];
  removed: string[];
  inspection: Inspection | null;
  recording: string | null;
}

export interface Keystroke {
  code: string;
  key: string;
  isShifted: boolean;
  isChord: boolean;
}

type Nothing = Record<string, never>;

export type Input =
  | { press: Keystroke }
  | { release: string }
  | { releaseAll: Nothing }
  | { pointer: [number, number] }
  | { text: string }
  | { reply: string }
  | { speed: string }
  | { pause: Nothing }
  | { stop: Nothing }
  | { command: string }
  | { breakpoints: number[] };

export type Send = (input: Input) => void;

export type Mode = "run" | "debug" | "record";

export interface Start {
  project: Project;
  mode: Mode;
  seed: number;
  date: string;
  speed: string;
  breakpoints: number[];
}

export interface Catalogue {
  languages: string[];
  examples: [file: string, about: string, source: string][];
}

/** Each request, with its reply. */
interface Calls {
  catalogue: [Nothing, Catalogue];
  open: [{ files: NamedFile[]; sources: string[]; selection: string | null }, Opened];
  check: [Project, { language: string; messages: Message[] }];
  colour: [{ language: string; lines: string[] }, [kind: string, from: number, to: number][][]];
  help: [{ language: string; word: string }, string];
  words: [{ language: string; text: string }, { keywords: string[]; names: string[] }];
  replay: [{ project: Project; script: string }, Report];
  start: [Start, Report];
  advance: [Input[], Report];
}

export type Call = keyof Calls;
export type Request<C extends Call> = Calls[C][0];
export type Reply<C extends Call> = Calls[C][1];

export interface ToWorker {
  module: WebAssembly.Module;
  call: Call;
  request: Request<Call>;
}

export type FromWorker<C extends Call> = { reply: Reply<C> } | { failure: string };
