// One run of a project, in its worker.

import { tell } from "./dom.ts";
import type { Input, Report, Request, State } from "./protocol.ts";
import type { Work } from "./work.ts";
import type { Job, Workers } from "./workers.ts";

/** How long a program gets to close its files, in milliseconds. */
const STOPPING_TIME = 3000;

export class Runner {
  state: State = "running";
  /** As it was at the start. */
  readonly text: string;
  private readonly job: Job;
  private isLive = false;
  private onStopped: (() => void) | undefined;

  constructor(
    workers: Workers,
    work: Work,
    onReport: (report: Report) => void,
    onFailure: (why: string) => void,
  ) {
    this.text = work.project.text;
    this.job = workers.begin<"advance">(
      (report) => {
        this.state = report.state;
        work.writeFiles(report.written, report.removed);
        onReport(report);
        if (this.isOver) this.onStopped?.();
      },
      (why) => {
        this.state = "failed";
        this.isLive = false;
        onFailure(why);
      },
    );
  }

  get isOver(): boolean {
    return this.state === "ended" || this.state === "failed";
  }

  get takesCommands(): boolean {
    return this.isLive;
  }

  start(request: Request<"start">): void {
    this.isLive = true;
    this.job.send("start", request);
  }

  replay(request: Request<"replay">): void {
    this.job.send("replay", request);
  }

  send(input: Input): void {
    if (this.isLive) this.job.send("advance", [input]);
  }

  /** The machine stays to be inspected, unless it does not answer. */
  async stop(): Promise<void> {
    if (this.isLive && !this.isOver) {
      this.send({ stop: {} });
      await new Promise<void>((resolve) => {
        this.onStopped = resolve;
        setTimeout(resolve, STOPPING_TIME);
      });
      if (!this.isOver)
        tell(
          "The program did not stop in time. Any recording, and files that it had open, are lost.",
        );
    }
    if (!this.isOver) this.end();
  }

  end(): void {
    this.job.end();
    this.isLive = false;
    this.state = "ended";
  }
}
