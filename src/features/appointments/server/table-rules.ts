import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { APPOINTMENT_STATES } from "~/features/appointments/labels";
import { PROGRAM } from "~/features/school/server/table-rules";
import { entry } from "~/platform/history";
import type { HistorySource, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { formatInstant } from "~/platform/time";
import { tellHostsOfErasure } from "./following";
import * as tables from "./tables";
import { appointments, forAdmission } from "./tables";

const met: HistorySource = {
  turn: "confirming",
  needs: "admissions.decide",
  async read(db, { candidateId }, timeZone) {
    const rows = await db
      .select()
      .from(appointments)
      .leftJoin(users, eq(users.id, appointments.hostId))
      .where(and(forAdmission, eq(appointments.candidateId, candidateId)));
    return rows.flatMap(({ appointments: { sessionId, status, startsAt, bookedAt, endedAt, note }, users: host }) =>
      entry(
        endedAt ?? bookedAt,
        "application",
        `${sessionId ? "Information session" : "Admission interview"}: ${APPOINTMENT_STATES[status].toLowerCase()}`,
        `${formatInstant(startsAt, timeZone)}${host ? `, with ${host.name}` : ""}`,
        note,
      ),
    );
  },
};

export const APPOINTMENT_RULES: TableRule[] = rulesFor(tables, {
  appointments: {
    beforeErasure: tellHostsOfErasure,
    erase: "delete",
    download: {
      file: "admission-appointments",
      columns: {
        ...{ programmeId: PROGRAM, note: "confidential" },
        ...shown("id", "purpose", "startsAt", "endsAt", "place", "status", "timeZone", "bookedAt", "endedAt"),
        ...withheld("candidateId", "stepId", "sessionId", "hostId", "sequence", "lastNoticeAt"),
      },
    },
    merge: { by: appointments.candidateId, label: "Admission interviews, sessions and coaching" },
    activity: { of: [appointments.candidateId, "candidateId"], times: [appointments.bookedAt, appointments.startsAt] },
    history: met,
  },
  infoSessions: ABOUT_THE_SCHOOL,
  publishedHours: ABOUT_THE_SCHOOL,
});
