import { readGradeCell } from "~/features/training/grade-cells";
import { MAX_GRADE_CHANGES } from "~/features/training/labels";
import type { GradebookResult, GradeEdit } from "~/features/training/roster-schemas";
import type { Problem } from "~/platform/problem";
import { RETRY_MS } from "~/ui/autosaver";
import { callApi } from "~/ui/call-api";
import { Store } from "~/ui/store";

export interface Cell {
  candidateId: string;
  measureId: string;
  /** Whose grade it is, and in what. */
  label: string /** As the page was loaded. */;
  value: number | null;
  /** When that load began, by `performance.now()`. */
  askedAt: number;
}

type CellKey = Pick<Cell, "candidateId" | "measureId">;

interface Draft extends CellKey {
  label: string;
  text: string;
  was: number | null;
  /** False while it is being typed. */
  finished: boolean;
}

const keyOf = ({ candidateId, measureId }: CellKey): string => candidateId + measureId;

/** What has been typed into a gradebook, and its saving: one request at a time, retried until it is through. */
export class GradebookStore extends Store {
  readonly #cohortId: string;
  readonly #drafts = new Map<string, Draft>();
  /** What the server said of each cell's last save, and when. It holds against a load that began before then. */
  readonly #stored = new Map<string, { value: number | null; at: number }>();
  readonly #conflicts = new Set<string>();
  /** In words, by cell. They outlast the row, which the next load takes away. */
  readonly refused = new Map<string, string>();
  #retry: ReturnType<typeof setTimeout> | undefined;
  saving = false;
  /** Counts the requests that went through. */
  saves = 0;
  problem: Problem | undefined;

  constructor(cohortId: string) {
    super();
    this.#cohortId = cohortId;
  }

  get unreadable(): number {
    return [...this.#drafts.values()].filter(({ text, finished }) => finished && readGradeCell(text) === undefined)
      .length;
  }

  get unsaved(): number {
    return this.#drafts.size;
  }

  get conflicts(): number {
    return this.#conflicts.size;
  }

  storedValue(cell: Cell): number | null {
    const stored = this.#stored.get(keyOf(cell));
    return stored && stored.at >= cell.askedAt ? stored.value : cell.value;
  }

  text(cell: Cell): string {
    return this.#drafts.get(keyOf(cell))?.text ?? String(this.storedValue(cell) ?? "");
  }

  state(cell: Cell): "unreadable" | "conflict" | undefined {
    const draft = this.#drafts.get(keyOf(cell));
    if (draft?.finished && readGradeCell(draft.text) === undefined) return "unreadable";
    return this.#conflicts.has(keyOf(cell)) ? "conflict" : undefined;
  }

  type(cell: Cell, text: string): void {
    const was = this.#drafts.get(keyOf(cell))?.was;
    this.#drafts.set(keyOf(cell), {
      ...cell,
      text,
      was: was === undefined ? this.storedValue(cell) : was,
      finished: false,
    });
    this.#conflicts.delete(keyOf(cell));
    this.changed();
  }

  /** Also true of text that could not be saved. */
  isTyping(cell: Cell): boolean {
    return this.#drafts.has(keyOf(cell));
  }

  revert(cell: Cell): void {
    this.#drafts.delete(keyOf(cell));
    this.changed();
  }

  /** Saves all that has been typed. */
  finish(): void {
    for (const draft of this.#drafts.values()) draft.finished = true;
    this.changed();
    void this.#save();
  }

  async #save(): Promise<void> {
    const ready = [...this.#drafts.values()].flatMap((draft) => {
      const value = readGradeCell(draft.text);
      return draft.finished && value !== undefined ? [{ draft, value }] : [];
    });
    if (this.saving || ready.length === 0) return;
    clearTimeout(this.#retry);
    const batch = ready.slice(0, MAX_GRADE_CHANGES);
    this.saving = true;
    this.changed();
    const changes = batch.map(
      ({ draft: { candidateId, measureId, was }, value }): GradeEdit => ({ candidateId, measureId, was, value }),
    );
    const { result, problem } = await callApi<GradebookResult>("PATCH", `cohorts/${this.#cohortId}/grades`, {
      changes,
    });
    this.saving = false;
    const allRefused = problem?.code === "BAD_REQUEST" ? (problem.fields?.changes ?? problem.message) : undefined;
    this.problem = allRefused ? undefined : problem;
    if (this.problem) {
      this.#retry = setTimeout(() => this.watched && this.#save(), RETRY_MS);
      return this.changed();
    }
    for (const { draft, value } of batch) {
      const because = allRefused ?? result?.refused.find((cell) => keyOf(cell) === keyOf(draft))?.because;
      if (because) this.#refuse(draft, because);
      else if (result) this.#settle(draft, value, result);
    }
    this.saves += 1;
    this.changed();
    await this.#save();
  }

  #refuse(sent: Draft, because: string): void {
    this.#drafts.delete(keyOf(sent));
    this.refused.set(keyOf(sent), `${sent.label}: ${sent.text || "cleared"}. ${because}`);
  }

  #settle(sent: Draft, value: number | null, { conflicts }: GradebookResult): void {
    const key = keyOf(sent);
    this.refused.delete(key);
    const conflict = conflicts.find((cell) => keyOf(cell) === key);
    this.#stored.set(key, { value: conflict ? conflict.value : value, at: performance.now() });
    const latest = this.#drafts.get(key);
    if (conflict) this.#conflicts.add(key);
    if (latest === sent || conflict) this.#drafts.delete(key);
    else if (latest) latest.was = value;
  }
}
