// The half of the page in which a program runs.

import { Console } from "./console.ts";
import { listenToDebugger, showInspection } from "./debugger.ts";
import { attempt, byId, download, part, stem, tell } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { isScript } from "./files.ts";
import { listenToGamepads, listenToTouchJoystick } from "./joystick.ts";
import { listenToKeys } from "./keyboard.ts";
import type { Input, Mode, Picture, Report, State } from "./protocol.ts";
import { Runner } from "./runner.ts";
import { Screen } from "./screen.ts";
import { Speaker } from "./speaker.ts";
import { showTouchKeyboard } from "./touch-keyboard.ts";
import type { Work } from "./work.ts";
import type { Workers } from "./workers.ts";

const STATES: Record<State, string> = {
  running: "Running",
  paused: "Paused",
  ended: "Ended",
  failed: "Failed",
};

export class MachinePane {
  readonly screen: Screen;
  private readonly console: Console;
  private readonly speaker = new Speaker();
  private readonly pane = part("machine");
  private readonly output = part("output");
  private readonly speed = byId("speed", HTMLSelectElement);
  private readonly reply = byId("reply", HTMLInputElement);
  private readonly debugger = byId("debugger", HTMLDetailsElement);
  private work: Work | undefined;
  private runner: Runner | undefined;
  /** Runs begin and end in the order in which they are asked for. */
  private changes = Promise.resolve();
  private isRecording = false;
  private undrawn: { report: Report; picture: Picture | null } | undefined;

  constructor(
    private readonly workers: Workers,
    private readonly editor: Editor,
  ) {
    const play = (input: Input): void => {
      if (this.isRunning || "release" in input || "releaseAll" in input) this.runner?.send(input);
    };
    this.screen = new Screen(play);
    this.console = new Console((mark) => editor.goTo(mark));
    listenToKeys(this.output, play, () => this.isRunning);
    listenToGamepads(play);
    listenToTouchJoystick(play);
    showTouchKeyboard(play);
    listenToDebugger((line) => this.command(line));
    this.listenToControls();
  }

  private get isRunning(): boolean {
    return this.runner?.state === "running";
  }

  async show(work: Work | undefined): Promise<void> {
    await this.replaceRun(() => {
      this.work = work;
      return undefined;
    });
  }

  async start(mode: Mode): Promise<void> {
    await this.replaceRun((work) => {
      if (!work) return undefined;
      const runner = this.runnerFor(work);
      const now = new Date();
      this.isRecording = mode === "record";
      runner.start({
        project: work.project,
        mode,
        seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0,
        date: new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, -1),
        speed: this.speed.value,
        breakpoints: this.editor.breakpoints(),
      });
      if (mode !== "debug") this.output.focus({ preventScroll: true });
      return runner;
    });
  }

  async replay(script: string): Promise<void> {
    await this.replaceRun((work) => {
      const runner = work && this.runnerFor(work);
      if (work) runner?.replay({ project: work.project, script });
      return runner;
    });
  }

  /** Says whether a running program has taken it. */
  type(text: string): boolean {
    const takes = this.isRunning && this.output.contains(document.activeElement);
    if (takes) this.runner?.send({ text: text.toWellFormed() });
    return takes;
  }

  sendBreakpoints(): void {
    if (this.isAsEdited()) this.runner?.send({ breakpoints: this.editor.breakpoints() });
  }

  private isAsEdited(): boolean {
    return this.runner?.text === this.work?.project.text;
  }

  private listenToControls(): void {
    part("run").onclick = (): Promise<void> => this.start("run");
    part("pause").onclick = (): void => {
      this.runner?.send(this.isRunning ? { pause: {} } : { command: ":continue" });
      if (!this.isRunning) this.output.focus({ preventScroll: true });
    };
    part("stop").onclick = (): Promise<void> => this.stop();
    part("record").onclick = (): Promise<void> =>
      this.isRecording ? this.stop() : this.start("record");
    this.speed.onchange = (): void => this.runner?.send({ speed: this.speed.value });
    part("sound").onclick = (): void => {
      this.speaker.isMuted = !this.speaker.isMuted;
      part("sound").ariaPressed = String(!this.speaker.isMuted);
    };
    part("reply-form").onsubmit = (event): void => {
      event.preventDefault();
      this.runner?.send({ reply: this.reply.value.toWellFormed() });
      this.reply.value = "";
    };
  }

  /** A command begins a run if there is none, and a step if there is none of the present text. */
  private async command(line: string): Promise<void> {
    const isStep = line === ":step" || line === ":next";
    const isStale = !this.isAsEdited() || this.runner?.isOver;
    const begins = !this.runner?.takesCommands || (isStep && isStale);
    if (begins) await this.start("debug");
    if (!(begins && isStep)) this.runner?.send({ command: line });
  }

  private async stop(): Promise<void> {
    await this.runner?.stop();
    this.showState();
  }

  private replaceRun(next: (work: Work | undefined) => Runner | undefined): Promise<void> {
    const replaced = this.changes.then(async () => {
      await this.runner?.stop();
      this.runner?.end();
      this.pane.classList.add("has-console");
      this.undrawn = undefined;
      this.isRecording = false;
      this.screen.clear();
      this.console.clear();
      this.editor.standAt(null);
      showInspection(null);
      this.runner = next(this.work);
      this.showState();
    });
    this.changes = attempt(replaced);
    return this.changes;
  }

  private runnerFor(work: Work): Runner {
    return new Runner(
      this.workers,
      work,
      (report) => this.receive(report, work),
      (why) => {
        this.console.say("error", `error: the browser has stopped the program: ${why}`);
        this.showState();
      },
    );
  }

  private receive(report: Report, work: Work): void {
    for (const entry of report.console) this.console.add(entry);
    this.speaker.play(report.sound);
    if (report.recording !== null) this.saveRecording(report.recording, work);
    if (!this.undrawn) requestAnimationFrame(() => this.draw());
    this.undrawn = { report, picture: report.picture ?? this.undrawn?.picture ?? null };
  }

  private draw(): void {
    if (!this.undrawn) return;
    const { report, picture } = this.undrawn;
    this.undrawn = undefined;
    if (picture) this.screen.draw(picture);
    this.pane.classList.toggle("has-console", report.hasConsole);
    if (report.inspection || this.pane.dataset.state !== report.state) {
      const standsAtLine = report.state === "paused" || report.state === "failed";
      this.editor.standAt(
        standsAtLine && this.isAsEdited() ? (report.inspection?.mark ?? null) : null,
      );
      showInspection(report.inspection);
      if (report.state === "paused") this.debugger.open = true;
    }
    this.showState(report.wantsLine);
  }

  private showState(wantsLine = false): void {
    const state = this.runner?.state;
    const isOn = state === "running" || state === "paused";
    this.isRecording &&= isOn;
    this.pane.dataset.state = state ?? "none";
    setText("state", this.isRecording ? "Recording" : state ? STATES[state] : "Ready");
    setText("run", isOn ? "Restart" : "Run");
    setText("pause", state === "paused" ? "Resume" : "Pause");
    setText("record", this.isRecording ? "Save recording" : "Record");
    byId("pause", HTMLButtonElement).disabled = !isOn || this.isRecording;
    byId("stop", HTMLButtonElement).disabled = !isOn;
    this.askForLine(wantsLine && state === "running");
    this.console.draw();
  }

  /** A machine with a text screen takes the line from its own keyboard as well. */
  private askForLine(isWanted: boolean): void {
    const form = part("reply-form");
    if (form.hidden !== isWanted) return;
    const isPlaying = [this.output, form].some((it) => it.contains(document.activeElement));
    form.hidden = !isWanted;
    const takesKeys = isWanted && this.pane.classList.contains("has-console");
    if (isPlaying) (takesKeys ? this.reply : this.output).focus({ preventScroll: true });
  }

  private saveRecording(script: string, work: Work): void {
    const { name: listing, files, sources } = work.project;
    const nameFor = (number: number): string => `${stem(listing)}-${number}.play`;
    let number = 1;
    while (work.hasFile(nameFor(number))) number++;
    const name = nameFor(number);
    work.editFiles([{ name, bytes: new TextEncoder().encode(script) }], []);
    download(name, script);
    const hasData = files.some((file) => !isScript(file) && !sources.includes(file.name));
    const caveat = hasData ? " It also needs the other files as they were when it began." : "";
    tell(
      `Saved ${name}. With ${listing} from Files beside it, typein "${name}" replays the game.${caveat}`,
    );
  }
}

/** A screen reader hears of every change, so none is made in vain. */
function setText(id: string, text: string): void {
  const element = part(id);
  if (element.textContent !== text) element.textContent = text;
}
