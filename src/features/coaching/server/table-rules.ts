import type { SQL } from "drizzle-orm";
import { eq } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { BARRIERS, HELP_KINDS } from "~/features/coaching/labels";
import { PROGRAM } from "~/features/school/server/table-rules";
import { entry } from "~/platform/history";
import type { Scope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";
import type { Copy, HistorySource, TableRule } from "~/platform/server/table-rules";
import { emptied, kept, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { formatDate } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import * as tables from "./tables";

const { absenceQuestions, helpGiven } = tables;

/** Staff who are no coaches could have asked for a sealed copy in the person's name. */
const unlessSealed =
  (column: PgColumn) =>
  ({ candidateId }: Person, _: Scope, copy: Copy): SQL | undefined =>
    copy === "sealed" ? undefined : eq(column, candidateId);

const answered: HistorySource = {
  turn: "training",
  needs: "notes.coaching",
  async read(db, { candidateId }) {
    const rows = await db.select().from(absenceQuestions).where(eq(absenceQuestions.candidateId, candidateId));
    return rows.flatMap(({ answeredAt, day, barrier, words }) =>
      entry(answeredAt, "training", `On their absence of ${formatDate(day)}: ${barrier && BARRIERS[barrier]}`, words),
    );
  },
};

const helped: HistorySource = {
  turn: "training",
  needs: "notes.coaching",
  async read(db, { candidateId }, timeZone) {
    const rows = await db.select().from(helpGiven).where(eq(helpGiven.candidateId, candidateId));
    return rows.flatMap(({ givenOn, kind, note }) =>
      entry(instantAt(givenOn, "12:00", timeZone), "training", `Help given: ${HELP_KINDS[kind]}`, note),
    );
  },
};

export const COACHING_RULES: TableRule[] = rulesFor(tables, {
  absenceQuestions: {
    erase: "delete",
    download: {
      file: "absence-answers",
      rows: unlessSealed(absenceQuestions.candidateId),
      columns: {
        programmeId: PROGRAM,
        ...shown("day", "askedAt", "answeredAt", "barrier", "words"),
        ...withheld("id", "candidateId", "raisedAt", "taskId"),
      },
    },
    merge: { by: absenceQuestions.candidateId, label: "Questions about absences" },
    activity: { of: [absenceQuestions.candidateId, "candidateId"], times: [absenceQuestions.answeredAt] },
    history: answered,
  },
  helpGiven: {
    // What the school has spent still adds up.
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "kind", "costCents", "givenOn"),
        ...emptied("barrier", "note", "givenById"),
      },
    },
    download: {
      file: "help-given",
      rows: unlessSealed(helpGiven.candidateId),
      columns: {
        programmeId: PROGRAM,
        note: "confidential",
        ...shown("kind", "barrier", "costCents", "givenOn"),
        ...withheld("id", "candidateId", "givenById"),
      },
    },
    merge: { by: helpGiven.candidateId, label: "Help given" },
    activity: null,
    history: helped,
  },
});
