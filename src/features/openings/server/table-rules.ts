import { eq, getTableColumns, inArray } from "drizzle-orm";
import { ORGANIZATION } from "~/features/accounts/server/table-rules";
import { organizations } from "~/features/accounts/server/tables";
import { APPLICATION_STATES, CLAIM_STATES } from "~/features/openings/labels";
import { entry } from "~/platform/history";
import type { Scope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import type { Say } from "~/platform/server/merging";
import { clashes, rowsOfBoth, withoutRepeats } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import type { HistorySource, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, NO_TRACE, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { endApplications, isLive } from "./closing";
import * as tables from "./tables";

const { jobApplications, jobClaims, leads, shortlistPlaces, shortlists } = tables;

const applied: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId }) {
    const rows = await db
      .select({ ...getTableColumns(jobApplications), company: organizations.name })
      .from(jobApplications)

      .innerJoin(organizations, eq(organizations.id, jobApplications.organizationId))
      .where(eq(jobApplications.candidateId, candidateId));
    return rows.flatMap(({ appliedAt, endedAt, ending, answer, title, company }) => [
      ...entry(appliedAt, "employer", `Applied to ${company}`, title),
      ...(ending && ending !== "gone" && ending !== "hired"
        ? entry(endedAt, "employer", `Application to ${company}: ${APPLICATION_STATES[ending].toLowerCase()}`, answer)
        : []),
    ]);
  },
};

const claimed: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  async read(db, { candidateId }) {
    const rows = await db.select().from(jobClaims).where(eq(jobClaims.candidateId, candidateId));
    return rows.flatMap(({ claimedAt, employerName, state, dismissedBecause }) =>
      entry(claimedAt, "job", `Said that they got a job at ${employerName}`, CLAIM_STATES[state], dismissedBecause),
    );
  },
};

function readPlaces(
  db: Database,
  candidateId: string,
): Promise<{ organization: string; sentAt: Date; expiresAt: Date }[]> {
  return db
    .select({ organization: organizations.name, sentAt: shortlists.sentAt, expiresAt: shortlists.expiresAt })
    .from(shortlistPlaces)
    .innerJoin(shortlists, eq(shortlists.id, shortlistPlaces.shortlistId))
    .innerJoin(organizations, eq(organizations.id, shortlists.organizationId))
    .where(eq(shortlistPlaces.candidateId, candidateId));
}

const shortlisted: HistorySource = {
  turn: "hiring",
  needs: "hiring.read",
  read: async (db, { candidateId }) =>
    (await readPlaces(db, candidateId)).flatMap(({ organization, sentAt }) =>
      entry(sentAt, "employer", `On a shortlist for ${organization}`),
    ),
};

/** What staff wrote above a list may speak of them. */
function forgetMessages({ db }: Scope, { candidateId }: Person): Promise<unknown> {
  const theirs = db
    .select({ id: shortlistPlaces.shortlistId })
    .from(shortlistPlaces)
    .where(eq(shortlistPlaces.candidateId, candidateId));
  return db.update(shortlists).set({ message: null }).where(inArray(shortlists.id, theirs));
}

const keepOneApplication: Say = async (scope, pair) => {
  const twins = clashes(
    await rowsOfBoth(scope, jobApplications, pair),
    (own, theirs) => own.postingId === theirs.postingId && !own.endedAt && !theirs.endedAt,
  );
  await endApplications(
    scope,
    twins.map(([, theirs]) => theirs.id),
    "withdrawn",
  );
  return twins.length > 0 ? ["Both have applied for the same job. The kept record's application goes on."] : [];
};

export const OPENING_RULES: TableRule[] = rulesFor(tables, {
  postings: ABOUT_THE_SCHOOL,
  jobApplications: {
    erase: "delete",
    download: {
      file: "job-applications",
      columns: {
        organizationId: ORGANIZATION,
        ...shown("title", "note", "appliedAt", "invitedAt", "endedAt", "ending", "answer"),
        ...withheld("id", "candidateId", "postingId"),
      },
    },
    merge: { by: jobApplications.candidateId, label: "Job applications", settle: keepOneApplication },
    activity: {
      of: [jobApplications.candidateId, "candidateId"],
      times: [jobApplications.appliedAt],
      ongoing: () => isLive,
    },
    history: applied,
  },
  leads: {
    erase: "delete",
    download: {
      file: "job-search",
      columns: {
        ...shown("company", "role", "step", "appliedOn", "interviewsOn", "notedAt"),
        ...withheld("id", "candidateId", "postingId"),
      },
    },
    merge: { by: leads.candidateId, label: "Entries of the job search" },
    activity: { of: [leads.candidateId, "candidateId"], times: [leads.notedAt] },
    history: null,
  },
  jobClaims: {
    erase: "delete",
    download: {
      file: "jobs-reported",
      columns: {
        ...shown(
          "employerName",
          "role",
          "employmentType",
          "inField",
          "startsOn",
          "yearlyPayCents",
          "hourlyPayCents",
          "weeklyHours",
        ),
        ...shown("claimedAt", "state", "dismissedBecause"),
        ...withheld("id", "candidateId", "placementId", "revision"),
      },
    },
    merge: { by: jobClaims.candidateId, label: "Jobs that they reported" },
    activity: { of: [jobClaims.candidateId, "candidateId"], times: [jobClaims.claimedAt] },
    history: claimed,
  },
  shortlistPlaces: {
    beforeErasure: forgetMessages,
    erase: "delete",
    download: { file: "shortlists", read: ({ db }, { candidateId }) => readPlaces(db, candidateId) },
    merge: { by: shortlistPlaces.candidateId, settle: withoutRepeats(shortlistPlaces, "shortlistId") },
    activity: null,
    history: shortlisted,
  },
  // For the person at the company to whom it went.
  shortlists: {
    erase: { by: ({ db }, { email }) => db.update(shortlists).set({ email: null }).where(eq(shortlists.email, email)) },
    download: { leftOutBecause: "about other people" },
    merge: null,
    ...NO_TRACE,
  },
});
