import type { Problem } from "~/platform/problem";
import { callApi } from "~/ui/call-api";
import { Store } from "~/ui/store";

const PAUSE_MS = 600;

const RETRY_MS = 4000;

/** Saves shortly after each change, one request at a time, and retries until it is through. */
export class NotesSaver extends Store {
  problem: Problem | undefined;
  /** The editor's document as JSON, once it has been edited. */
  latest: string | undefined;
  readonly #path: string;
  #revision: number;
  #saved: string | undefined;
  /** A save whose reply was lost goes again as it was, since the server may have taken it. */
  #sending: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(interviewId: string, revision: number) {
    super();
    this.#path = `interviews/${interviewId}/notes`;
    this.#revision = revision;
  }

  get unsaved(): boolean {
    return this.latest !== this.#saved;
  }

  edit(json: string): void {
    this.latest = json;
    this.#timer ??= setTimeout(() => this.#save(), PAUSE_MS);
    this.changed();
  }

  async #save(): Promise<void> {
    this.#sending ??= this.latest;
    const { result, problem } = await callApi<{ revision: number }>("PUT", this.#path, {
      body: JSON.parse(this.#sending ?? "null"),
      revision: this.#revision,
    });
    this.problem = problem;
    const refused = ["BAD_REQUEST", "CONFLICT", "NOT_FOUND", "PAYLOAD_TOO_LARGE"].includes(problem?.code ?? "");
    if (result) [this.#saved, this.#revision] = [this.#sending, result.revision];
    if (result || refused) this.#sending = undefined;
    const again = this.unsaved && !refused && this.watched;
    this.#timer = again ? setTimeout(() => this.#save(), problem ? RETRY_MS : PAUSE_MS) : undefined;
    this.changed();
  }
}
