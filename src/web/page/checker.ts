// Checks the listing as it is typed, and shows its language and its first problem.

import { byId, part } from "./dom.ts";
import type { Mark, Message, Project, Reply } from "./protocol.ts";
import type { Job, Workers } from "./workers.ts";

export class Checker {
  private job: Job | undefined;

  constructor(
    private readonly workers: Workers,
    private readonly goTo: (mark: Mark) => void,
  ) {}

  /** The check before is ended, and never answered. */
  check(project: Project): Promise<Reply<"check">> {
    this.job?.end();
    return new Promise((resolve) => {
      const show = (checked: Reply<"check">): void => {
        this.job?.end();
        showLanguage(project.language ? undefined : checked.language);
        this.showProblems(checked.messages);
        resolve(checked);
      };
      this.job = this.workers.begin<"check">(show, () => this.showProblems([]));
      this.job.send("check", project);
    });
  }

  clear(): void {
    this.job?.end();
    showLanguage(undefined);
    this.showProblems([]);
  }

  private showProblems(messages: Message[]): void {
    const [first, ...others] = messages.filter(({ severity }) => severity !== "info");
    const problem = part("problem");
    problem.hidden = !first;
    if (!first) return;
    const { mark, summary, severity } = first;
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    problem.textContent = (mark ? `Line ${mark.line}: ` : "") + summary.replace("\n", "; ") + more;
    problem.className = severity;
    problem.onclick = (): void => (mark ? this.goTo(mark) : undefined);
  }
}

function showLanguage(detected: string | undefined): void {
  byId("detected", HTMLOptionElement).text = detected
    ? `${detected} (detected)`
    : "Detect the language";
}
