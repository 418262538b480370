import { and, eq, inArray, like, notInArray } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { organizations, users } from "~/features/accounts/server/tables";
import { announcements } from "~/features/messages/server/tables";
import { findProgramme } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import { Draft } from "~/main/demo/draft";
import { COHORT_DAYS, type DemoProgramme, readProgramme } from "~/main/demo/school";
import { PARTNER_UNIVERSITY, SKILLS } from "~/main/demo/vocabulary";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";

const COHORT_NAME = "Fictitious intake";

const COHORTS_PER_PROGRAMME = 12;

export interface Intake {
  programme: DemoProgramme;
  cohortId: string;
  /** In days from today. */
  start: number;
  welcomeId: string;
}

/** What the seeded people's histories refer to. */
export interface Setting {
  intakes: Intake[];
  adminId: string;
  universityId: string | undefined;
  /** Not those who can sign in, whose screens stay as the demo made them. */
  interviewers: { interviewerId: string; organizationId: string }[];
}

/** The cohorts are made once, and a later seeding fills the same ones. */
async function intakesOf(scope: Scope, course: string): Promise<Omit<Intake, "welcomeId">[]> {
  const { db } = scope;
  const today = new Draft(scope.now);
  const { id: programmeId } = await findProgramme(scope, course);
  const wanted = Array.from({ length: COHORTS_PER_PROGRAMME }, (_, index) => {
    const start = -60 * (COHORTS_PER_PROGRAMME - index);
    const [startsOn, lastRefundOn, endsOn] = [
      today.date(start),
      today.date(start + 7),
      today.date(start + COHORT_DAYS),
    ];
    return { programmeId, name: `${COHORT_NAME} ${index + 1}`, startsOn, lastRefundOn, endsOn, capacity: 10_000 };
  });
  await db.insert(cohorts).values(wanted).onConflictDoNothing();
  const stored = await db
    .select()
    .from(cohorts)
    .where(and(eq(cohorts.programmeId, programmeId), like(cohorts.name, `${COHORT_NAME} %`)))
    .orderBy(cohorts.startsOn);
  const programme = { ...(await readProgramme(scope, programmeId, course)), cohortIds: {} };
  return stored.map(({ id, startsOn }) => ({
    programme,
    cohortId: id,
    start: (Date.parse(startsOn) - Date.parse(today.date(0))) / DAY_MS,
  }));
}

export const WELCOME: Record<"subject" | "text", string> = {
  subject: "Welcome to your cohort",
  text: "A fictitious message: class starts at nine.",
};

/** Returns the id of the message that the cohort was sent. */
async function welcomeOf(
  { db, now }: Scope,
  { cohortId, start }: Omit<Intake, "welcomeId">,
  authorId: string,
): Promise<string> {
  const fingerprint = `seeded ${cohortId}`;
  const [sent] = await db.select().from(announcements).where(eq(announcements.fingerprint, fingerprint));
  if (sent) return sent.id;
  const how = { isNews: false, byText: false, state: "sent", sendAt: new Draft(now).moment(start) } as const;
  const row = {
    ...WELCOME,
    ...how,
    translations: [],
    authorId,
    cohortId,
    audience: "A fictitious intake",
    fingerprint,
  };
  return onlyRow(await db.insert(announcements).values(row).returning()).id;
}

export async function prepareSetting(scope: Scope): Promise<Setting> {
  const { db } = scope;

  const staff = await db
    .select()
    .from(users)
    .where(
      and(
        inArray(users.role, ["admin", "employer"]),
        notInArray(users.email, [DEMO_ACCOUNTS.employer, DEMO_ACCOUNTS.rival]),
      ),
    );
  const [university] = await db.select().from(organizations).where(eq(organizations.name, PARTNER_UNIVERSITY));
  const adminId = onlyRow(staff.filter(({ role }) => role === "admin")).id;
  const intakes: Intake[] = [];
  for (const course of Object.keys(SKILLS))
    for (const intake of await intakesOf(scope, course))
      intakes.push({ ...intake, welcomeId: await welcomeOf(scope, intake, adminId) });
  return {
    intakes,
    adminId,
    universityId: university?.id,
    interviewers: staff.flatMap(({ id, organizationId }) =>
      organizationId ? { interviewerId: id, organizationId } : [],
    ),
  };
}
