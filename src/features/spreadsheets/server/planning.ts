import type { StoredLife } from "~/features/candidates/server/life/lives";
import type { Changes } from "./changes";
import type { Catalogue, StoredRecord } from "./records";

export interface Planning {
  catalogue: Catalogue;
  changes: Changes;
  /** The one that was asked for, for new people whose row names none. */
  chosenProgrammeId: string | undefined;
  /** By cohort, counting this import's too. */
  seatsTaken: Map<string, number>;
  /** Those whose capacity becomes the number of their seats. */
  fittedCohortIds: Set<string>;
  actorId: string | null;
  now: Date;
  today: string;
  timeZone: string;
  /** Midday of each date met so far, which is slow to work out. */
  noons: Map<string, Date>;
}

/** The person of one row. */
export interface RowPerson {
  candidateId: string;
  programmeId: string;
  stored: StoredRecord | undefined;
  /** Their dated rows, with what has been planned so far. */
  life: StoredLife;
  /** Notes a value for the preview, and says whether it is a change. */
  differs(label: string, from: unknown, to: unknown): boolean;
  /** Tells of something that was passed over. */
  remark(message: string): void;
}
