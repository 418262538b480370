import { randomUUID } from "node:crypto";
import { asOneChange } from "~/features/candidates/server/life/changes";
import type { ConsentChange } from "~/features/candidates/server/life/consents";
import { setConsents } from "~/features/candidates/server/life/consents";
import type { ListingChange } from "~/features/candidates/server/life/listing";
import { setListed } from "~/features/candidates/server/life/listing";
import type { StageStep } from "~/features/candidates/server/life/stages";
import { recordStages } from "~/features/candidates/server/life/stages";
import type { StageEvent } from "~/features/candidates/stages";
import type { GradeChange } from "~/features/training/server/grades";
import { recordGrades } from "~/features/training/server/grades";
import type { NewSeat } from "~/features/training/server/seats";
import { takeSeats } from "~/features/training/server/seats";
import type { Scope, TransactionScope } from "~/platform/server/context";

export interface DraftSeat extends NewSeat {
  programmeId: string;
  at: Date;
}

type Step = StageStep & { at: Date };

const BEFORE_A_SEAT: StageEvent[] = ["applied", "assessed", "admitted", "rejected"];

/** What happens to fictitious people. It is saved by the verbs that save it for real ones. */
export class Lives {
  /** Without those that a seat stands for. */
  readonly steps: Step[] = [];
  readonly seats: DraftSeat[] = [];
  readonly consents: ConsentChange[] = [];
  /** By round of marking, since each round replaces the last. */
  readonly grades: GradeChange[][] = [];
  gradedBy: string | null = null;

  seat(seat: Omit<DraftSeat, "id">): void {
    this.seats.push({ ...seat, id: randomUUID() });
  }

  grade(round: number, change: GradeChange): void {
    this.grades[round] ??= [];
    this.grades[round].push(change);
  }

  live(scope: TransactionScope): Promise<void> {
    const stages = this.steps.flatMap(({ stage, ...step }) =>
      stage === "available" || stage === "unavailable" ? [] : { ...step, stage },
    );
    const listing = (wanted: StageEvent): ListingChange[] =>
      this.steps.filter(({ stage }) => stage === wanted).map((step) => ({ ...step, listed: wanted === "available" }));
    return asOneChange(scope, async () => {
      await setConsents(scope, this.consents);
      await recordStages(
        scope,
        stages.filter(({ stage }) => BEFORE_A_SEAT.includes(stage)),
      );
      for (const round of this.grades) await recordGrades(scope, round, { recordedBy: this.gradedBy });
      await takeSeats(scope, this.seats);
      await setListed(scope, listing("available"));
      await recordStages(
        scope,
        stages.filter(({ stage }) => !BEFORE_A_SEAT.includes(stage)),
      );
      await setListed(scope, listing("unavailable"));
    });
  }
}

/** What is made up is neither mailed nor sent to Moodle. */
export function asFiction(scope: Scope): Scope {
  const { services } = scope;
  return { ...scope, services: { ...services, demo: true, config: { ...services.config, moodle: undefined } } };
}
