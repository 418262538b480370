import { and, eq, inArray, isNull } from "drizzle-orm";
import { credentials, users } from "~/features/accounts/server/tables";
import { BOOTCAMPS } from "~/features/admissions/labels";
import { applications, decisions } from "~/features/admissions/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { readVersion } from "~/features/assessments/server/versions";
import { AUDIENCES } from "~/features/candidates/labels";
import { consents, stageEvents } from "~/features/candidates/server/tables";
import type { HistoryEntry } from "~/features/reports/schemas";
import { SOURCES } from "~/features/site/labels";
import { cohorts, enrolments, grades, measures, programmes } from "~/features/training/server/tables";
import { MINUTE_MS } from "~/platform/time";
import { entry, type HistorySource } from "./entries";

const applied: HistorySource = async (db, { id }) => {
  const rows = await db
    .select()
    .from(applications)
    .innerJoin(programmes, eq(programmes.id, applications.programmeId))
    .where(eq(applications.candidateId, id));
  return rows.flatMap(({ applications: { submittedAt, answers, mergedAt }, programmes: { name } }) =>
    entry(
      submittedAt,
      "application",
      `Applied to ${name}`,
      `Heard about us: ${SOURCES[answers.hearAbout]}`,
      answers.bootCamp && `Finished ${BOOTCAMPS[answers.bootCamp]}`,
      !mergedAt && "Sent from another browser, so it changes this record only once confirmed from the mailed link.",
    ),
  );
};

const consented: HistorySource = async (db, { id }) => {
  const rows = await db.select().from(consents).where(eq(consents.candidateId, id)).orderBy(consents.id);
  return rows.flatMap(({ at, audience, granted }, index) => {
    const hadAgreed = rows.slice(0, index).findLast((earlier) => earlier.audience === audience)?.granted ?? false;
    const verb = granted ? "Agreed to be" : "Withdrew consent to being";
    return granted === hadAgreed ? [] : entry(at, "consent", `${verb} shown to ${AUDIENCES[audience]}`);
  });
};

const assessed: HistorySource = async (db, { id }) => {
  const entries: HistoryEntry[] = [];
  for (const attempt of await db.select().from(attempts).where(eq(attempts.candidateId, id))) {
    const { startedAt, submittedAt, setAsideAt, retakeGrantedAt, passed, score } = attempt;
    const { title, outOf, passMark } = await readVersion(db, attempt.versionId);
    const minutes = Math.max(1, Math.round(((submittedAt ?? startedAt).getTime() - startedAt.getTime()) / MINUTE_MS));
    const result =
      passed === null
        ? "It waits for the scores of its coding tasks."
        : `${score} of ${outOf} correct in ${minutes} min; the pass mark is ${passMark}`;
    const verdict = passed === null ? "Handed in" : passed ? "Passed" : "Did not pass";
    entries.push(
      ...entry(startedAt, "assessment", `Started the ${title}`),
      ...entry(submittedAt, "assessment", `${verdict} the ${title}`, result),
      ...entry(
        setAsideAt,
        "assessment",
        "The attempt was set aside",
        +(setAsideAt ?? 0) !== +(retakeGrantedAt ?? 0) && "They said that somebody else made it.",
      ),
      ...entry(retakeGrantedAt, "assessment", "Was granted a new attempt"),
    );
  }
  return entries;
};

const joined: HistorySource = async (db, { userId, emailConfirmedAt }) => {
  const [password] = userId ? await db.select().from(credentials).where(eq(credentials.userId, userId)) : [];
  return [
    ...entry(emailConfirmedAt, "account", "Confirmed their email address"),
    ...entry(password?.createdAt, "account", "Set up their student account"),
  ];
};

const DECISION_TITLES: Record<typeof decisions.$inferSelect.outcome, string> = {
  admitted: "Admitted",
  rejected: "Not admitted",
  held: "Application put on hold",
  reserved: "Put on the reserve list",
  declined: "Declined their seat",
};

const decided: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ decision: decisions, by: users.name })
    .from(decisions)
    .leftJoin(users, eq(users.id, decisions.decidedBy))
    .where(eq(decisions.candidateId, id))
    .orderBy(decisions.position);
  return rows.flatMap(({ decision, by }, index) => {
    const before = rows.slice(0, index).findLast((row) => row.decision.programmeId === decision.programmeId)?.decision;
    const seatedLater =
      decision.outcome === "admitted" && decision.cohortId && before?.outcome === "admitted" && !before.cohortId;
    const title = seatedLater ? "Given a seat" : DECISION_TITLES[decision.outcome];
    return entry(decision.decidedAt, "application", title, by && `By ${by}`, decision.note);
  });
};

const ENROLMENT_VERBS: Record<typeof enrolments.$inferSelect.status, string> = {
  enrolled: "Enrolled in",
  graduated: "Graduated from",
  not_completed: "Did not complete",
  deferred: "Deferred from",
  withdrawn: "Withdrew from",
  released: "Gave up the seat in",
};

const trained: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ seat: enrolments, cohort: cohorts.name })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(eq(enrolments.candidateId, id));
  return rows.flatMap(({ seat, cohort }) => [
    ...entry(seat.enrolledAt, "training", `${ENROLMENT_VERBS.enrolled} ${cohort}`),
    ...entry(seat.endedAt, "training", `${ENROLMENT_VERBS[seat.status]} ${cohort}`, seat.endReason),
  ]);
};

/** The gradebook saves cell by cell. What was entered within this long is one line, until a grade is corrected. */
const SITTING_MS = 10 * MINUTE_MS;

const graded: HistorySource = async (db, { id }) => {
  const rows = await db
    .select({ at: grades.recordedAt, value: grades.value, label: measures.label })
    .from(grades)
    .innerJoin(measures, eq(measures.id, grades.measureId))
    .where(eq(grades.candidateId, id))
    .orderBy(grades.recordedAt, measures.position);
  const sittings: { at: Date; saved: typeof rows }[] = [];
  for (const time of new Set(rows.map(({ at }) => +at))) {
    const saved = rows.filter(({ at }) => +at === time);
    const last = sittings.at(-1);
    const corrects = last?.saved.some((earlier) => saved.some(({ label }) => label === earlier.label));
    if (last && !corrects && time - +last.at < SITTING_MS) last.saved.push(...saved);
    else sittings.push({ at: new Date(time), saved });
  }
  return sittings.flatMap(({ at, saved }) =>
    entry(
      at,
      "training",
      "Grades entered",
      saved.map(({ label, value }) => `${label} ${value ?? "cleared"}`).join(" · "),
    ),
  );
};

const listed: HistorySource = async (db, { id }) => {
  const events = await db
    .select()
    .from(stageEvents)
    .where(
      and(
        eq(stageEvents.candidateId, id),
        inArray(stageEvents.stage, ["available", "unavailable"]),
        isNull(stageEvents.undoneAt),
      ),
    );
  return events.flatMap(({ at, stage }) =>
    entry(at, "employer", stage === "available" ? "Made available to employers" : "Taken off the employers' list"),
  );
};

/** Entries of the same instant keep this order. */
export const SCHOOL_HISTORY: HistorySource[] = [applied, consented, assessed, joined, decided, trained, graded, listed];
