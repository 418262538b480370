import type { FeedbackDraft } from "~/features/interviews/feedback/schemas";
import type { Problem } from "~/platform/problem";
import { callApi } from "~/ui/call-api";
import { Store } from "~/ui/store";

const PAUSE_MS = 600;

const RETRY_MS = 4000;

/** Holds unfinished feedback, and keeps the server's copy in step through lost connections and sign-outs. */
export class DraftSaver extends Store {
  draft: FeedbackDraft;
  problem: Problem | undefined;
  readonly #path: string;
  #saved: FeedbackDraft;
  #busy = false;

  constructor(interviewId: string, draft: FeedbackDraft) {
    super();
    this.#path = `interviews/${interviewId}/feedback/draft`;
    this.draft = draft;
    this.#saved = draft;
  }

  get unsaved(): boolean {
    return this.draft !== this.#saved;
  }

  edit(changes: FeedbackDraft): void {
    this.draft = { ...this.draft, ...changes };
    if (!this.#busy) void this.#keepUp();
    this.changed();
  }

  async #keepUp(): Promise<void> {
    this.#busy = true;
    do {
      await new Promise((resolve) => setTimeout(resolve, this.problem ? RETRY_MS : PAUSE_MS));
      const { draft } = this;
      this.problem = (await callApi("PUT", this.#path, { draft })).problem;
      if (!this.problem) this.#saved = draft;
      this.changed();
    } while (
      this.unsaved &&
      (!this.problem || (this.watched && !["BAD_REQUEST", "NOT_FOUND"].includes(this.problem.code)))
    );
    this.#busy = false;
  }
}
