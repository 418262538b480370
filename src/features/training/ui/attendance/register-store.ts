import type { Mark } from "~/features/training/attendance/rules";
import type { Register, SavedRegister, SentMark } from "~/features/training/attendance/schemas";
import type { Wired } from "~/ui/call-api";
import { callApi } from "~/ui/call-api";
import { Store } from "~/ui/store";

const RETRY_MS = 4000;

type Student = Register["students"][number];

type NotTaken = Partial<Pick<SavedRegister, "overruled" | "refused">>;

/** Marks show at once, wait in the browser's storage until the server has them, and are sent again until it does. */
export class RegisterStore extends Store {
  /** What was not saved, and why. */
  notices: string[] = [];
  isOffline = false;
  saved: Register;
  #unsent = new Map<string, SentMark>();
  #sending = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #key: string;

  constructor(register: Register, userId: string) {
    super();
    this.saved = register;
    this.#key = `foothold.register.${userId}.${register.event.id}`;
  }

  get students(): Student[] {
    return this.saved.students.map((student) => {
      const unsent = this.#unsent.get(student.candidateId);
      return unsent ? { ...student, status: unsent.status, minutesMissed: unsent.minutesMissed ?? null } : student;
    });
  }

  get waiting(): number {
    return this.#unsent.size;
  }

  /** Takes up what an earlier visit could not send, or could not show. Returns how to stop. */
  start(): () => void {
    try {
      const kept: SentMark[] = JSON.parse(localStorage.getItem(this.#key) ?? "[]");
      this.#unsent = new Map(kept.map((mark) => [mark.candidateId, mark]));
      this.#explain(JSON.parse(localStorage.getItem(`${this.#key}.not-taken`) ?? "{}"));
      localStorage.removeItem(`${this.#key}.not-taken`);
    } catch {
      // Without storage, marks wait for as long as the page is open.
    }
    const sync = (): void => void this.#sync();
    const polling = setInterval(sync, 5 * RETRY_MS);
    addEventListener("online", sync);
    if (this.waiting > 0) sync();
    this.changed();
    return () => {
      clearInterval(polling);
      removeEventListener("online", sync);
    };
  }

  mark(candidateIds: string[], status: Mark | null, minutesMissed: number | null = null): void {
    for (const candidateId of candidateIds) {
      const earlier = this.#unsent.get(candidateId);
      const was = earlier ? earlier.was : this.#savedStatus(candidateId);
      const tried = [...new Set([...(earlier?.tried ?? []), earlier?.status ?? []].flat())];
      this.#unsent.set(candidateId, { candidateId, status, minutesMissed, was, tried });
    }
    this.#keep();
    this.#syncIn(400);
  }

  #savedStatus(id: string): Mark | null {
    return this.saved.students.find(({ candidateId }) => candidateId === id)?.status ?? null;
  }

  #syncIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#sync(), ms);
  }

  #store(key: string, value: object | false): void {
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      else localStorage.removeItem(key);
    } catch {
      // As above.
    }
  }

  #keep(): void {
    this.#store(this.#key, this.waiting > 0 && [...this.#unsent.values()]);
    this.changed();
  }

  async #sync(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    const marks = [...this.#unsent.values()];
    const path = `cohort-events/${this.saved.event.id}/attendance`;
    const { result, problem } = await callApi<Register & NotTaken>(
      marks.length > 0 ? "PUT" : "GET",
      path,
      { marks },
      { timeoutMs: 10_000, outlivesPage: true },
    );
    this.#sending = false;
    this.isOffline = Boolean(problem && !["BAD_REQUEST", "NOT_FOUND", "FORBIDDEN"].includes(problem.code));
    if (result) this.#take(result, marks);
    else if (problem.code === "UNAUTHORIZED")
      this.notices = [
        "You are signed out. Your marks are kept on this device: load this page again to sign in, and they are sent.",
      ];
    else if (!this.isOffline && marks.length > 0)
      this.notices = [`Not saved: ${problem.fields?.marks ?? problem.message}`];
    for (const mark of this.isOffline ? [] : marks) {
      const latest = this.#unsent.get(mark.candidateId);
      if (latest === mark) this.#unsent.delete(mark.candidateId);
      else if (latest) latest.was = this.#savedStatus(mark.candidateId);
    }
    this.#keep();
    if (this.waiting > 0) this.#syncIn(this.isOffline ? RETRY_MS : 0);
  }

  #take(reply: Wired<Register & NotTaken>, sent: SentMark[]): void {
    const { event, corrections } = reply;
    this.saved = {
      ...reply,
      event: { ...event, start: new Date(event.start), end: new Date(event.end) },
      corrections: corrections.map((correction) => ({ ...correction, at: new Date(correction.at) })),
    };
    if (sent.length === 0) return;
    const { overruled = [], refused = [] } = reply;
    this.#explain({ overruled, refused });
    // The connection may have come back after the instructor left the page.
    this.#store(`${this.#key}.not-taken`, this.notices.length > 0 && { overruled, refused });
  }

  #explain({ overruled = [], refused = [] }: NotTaken): void {
    const nameOf = (id: string): string =>
      this.saved.students.find(({ candidateId }) => candidateId === id)?.name ?? "Somebody";
    this.notices = [
      ...overruled.map((id) => `${nameOf(id)} was marked ${this.#savedStatus(id)} meanwhile, and that stands.`),
      ...refused.map(({ candidateId, because }) => `${nameOf(candidateId)}: ${because}`),
    ];
  }
}
