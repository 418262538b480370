import type { Problem } from "~/platform/problem";
import { Store } from "./store";

const PAUSE_MS = 600;

export const RETRY_MS = 4000;

/** Sending the same again would get the same answer. */
const FINAL_REFUSALS = ["BAD_REQUEST", "CONFLICT", "NOT_FOUND", "PAYLOAD_TOO_LARGE"];

/** Saves a value shortly after each change, one request at a time, through lost connections and sign-outs. */
export class Autosaver<Value> extends Store {
  value: Value;
  problem: Problem | undefined;
  readonly #send: (value: Value) => Promise<Problem | undefined>;
  #saved: Value;
  /** A save whose reply was lost goes again as it was, since the server may have taken it. */
  #unanswered: { value: Value } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(saved: Value, send: (value: Value) => Promise<Problem | undefined>) {
    super();
    this.value = saved;
    this.#saved = saved;
    this.#send = send;
  }

  get unsaved(): boolean {
    return this.value !== this.#saved || this.#unanswered !== undefined;
  }

  edit(value: Value): void {
    this.value = value;
    this.#timer ??= setTimeout(() => this.#save(), PAUSE_MS);
    this.changed();
  }

  async #save(): Promise<void> {
    this.#unanswered ??= { value: this.value };
    const { value } = this.#unanswered;
    const problem = await this.#send(value);
    const refused = FINAL_REFUSALS.includes(problem?.code ?? "");
    if (!problem) this.#saved = value;
    if (!problem || refused) this.#unanswered = undefined;
    this.problem = problem;
    const again = problem && !refused ? this.watched : this.value !== value;
    this.#timer = again ? setTimeout(() => this.#save(), problem ? RETRY_MS : PAUSE_MS) : undefined;
    this.changed();
  }
}
