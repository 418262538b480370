import type { Stage, StageEvent } from "~/features/candidates/stages";
import { SEAT_STAGES } from "~/features/candidates/stages";
import type { SeatEnding } from "~/features/training/server/seats";
import type { Draft } from "./draft";
import type { Person } from "./people";
import type { CohortAge, DemoProgramme, DemoSchool } from "./school";

/** How far one fictitious person gets. */
export interface Plot {
  ending: Exclude<Stage, "new">;
  cohort?: CohortAge;
  twist?: "held" | "unapplied" | "failed" | "disputed" | "invited" | "booked";
}

type Staff = Pick<DemoSchool, "adminId">;

/** One person's rows in the making. */
export class Story {
  readonly draft: Draft;
  readonly school: Staff;
  readonly programme: DemoProgramme;
  readonly person: Person;
  readonly plot: Plot;
  /** The columns that most of their rows share. */
  readonly keys: { candidateId: string; programmeId: string };
  #over = false;

  constructor(draft: Draft, school: Staff, programme: DemoProgramme, person: Person, plot: Plot) {
    this.draft = draft;
    this.school = school;
    this.programme = programme;
    this.person = person;
    this.plot = plot;
    this.keys = { candidateId: person.id, programmeId: programme.id };
  }

  /** Records the stage. True when the story ends there. */
  reach(stage: StageEvent, at: Date, causeId?: string): boolean {
    this.draft.lives.steps.push({ ...this.keys, stage, at, causeId, source: this.person.source });
    return this.#arrive(stage);
  }

  /** Records the seat. True when the story ends there. */
  enrol(cohortId: string, at: Date, ending?: SeatEnding, seeksWork = true): boolean {
    this.draft.lives.seat({ ...this.keys, cohortId, at, ending, seeksWork });
    return this.#arrive(SEAT_STAGES[ending?.status ?? "enrolled"]);
  }

  get over(): boolean {
    return this.#over;
  }

  #arrive(stage: StageEvent): boolean {
    this.#over ||= stage === this.plot.ending;
    return stage === this.plot.ending;
  }
}
