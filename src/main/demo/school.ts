import { eq } from "drizzle-orm";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { hashPassword } from "~/features/accounts/server/password-hash";
import { credentials, organizations, users } from "~/features/accounts/server/tables";
import type { Track } from "~/features/assessments/schemas";
import { offeredVersions, readVersion, type Version } from "~/features/assessments/server/versions";
import { calendarChoices } from "~/features/calendars/server/tables";
import { FIRST_EXTRA, findProgramme } from "~/features/school/server/programmes";
import { cohorts, measures } from "~/features/school/server/tables";
import { requirements } from "~/features/talent/server/tables";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { randomToken } from "~/platform/server/tokens";
import { formatDate } from "~/platform/time";
import type { Draft } from "./draft";
import { CITIES, PARTNER_UNIVERSITY, SKILLS } from "./vocabulary";

/** When each cohort starts, in days from today. */
export const COHORT_STARTS = { older: -238, recent: -98, running: -24, upcoming: 25 } as const;

export const COHORT_DAYS = 41;

export type CohortAge = keyof typeof COHORT_STARTS;

export interface DemoProgramme {
  id: string;
  course: string;
  /** The skills, then the further measures. */
  measureIds: string[];
  cohortIds: Record<string, string>;
  assessments: Record<Track, Version>;
}

export interface Employer {
  userId: string;
  organizationId: string;
  company: string;
  hrUserId?: string;
}

export interface DemoSchool {
  adminId: string;
  universityId: string;
  /** The first two can sign in. */
  employers: Employer[];
  programmes: DemoProgramme[];
  addAccount(user: typeof users.$inferInsert, since?: Date): string;
}

export async function readProgramme(
  { db }: Scope,
  id: string,
  course: string,
): Promise<Omit<DemoProgramme, "cohortIds">> {
  const sheet = await db.select().from(measures).where(eq(measures.programmeId, id)).orderBy(measures.position);
  const offered = async (track: Track): Promise<Version> =>
    readVersion(
      db,
      onlyRow((await offeredVersions(db, track)).filter(({ programmeId }) => programmeId === id)).versionId,
    );
  return {
    id,
    course,
    measureIds: sheet.filter(({ kind }) => kind !== "overall").map((measure) => measure.id),
    assessments: { standard: await offered("standard"), bootcamp: await offered("bootcamp") },
  };
}

async function addProgramme(scope: Scope, draft: Draft, course: string): Promise<DemoProgramme> {
  const { id, name } = await findProgramme(scope, course);
  const extras = ["Remote work", "Presentation"].map((label, index) => ({ label, position: FIRST_EXTRA + index }));
  await scope.db
    .insert(measures)
    .values(extras.map((extra) => ({ ...extra, programmeId: id, kind: "extra" as const })));
  const cohortIds = Object.entries(COHORT_STARTS).map(([age, start]) => [
    age,
    draft.create(cohorts, {
      programmeId: id,
      name: `${name.split(" ")[0]} ${formatDate(draft.date(start), "month")}`,
      startsOn: draft.date(start),
      endsOn: draft.date(start + COHORT_DAYS),
      lastRefundOn: draft.date(start + 7),
      capacity: 36,
    }),
  ]);
  return { ...(await readProgramme(scope, id, course)), cohortIds: Object.fromEntries(cohortIds) };
}

function addRequirements(draft: Draft, organizationId: string): void {
  for (const [course, position, timeline] of [
    ["FullStack", "Full-Stack", "4 Weeks"],
    ["Cyber", "Cybersecurity", "8 Weeks"],
    ["FullStack", "Full-Stack", "Immediately"],
  ] as const) {
    const details = {
      location: draft.pick(CITIES),
      workplace: course === "Cyber" ? ("hybrid" as const) : ("onSite" as const),
      openings: draft.between(1, 4),
      skills: draft.some(SKILLS[course] ?? [], 3),
    };
    draft.add(requirements, {
      organizationId,
      position,
      timeline,
      ...details,
      createdAt: draft.moment(-draft.between(5, 60)),
    });
  }
}

export async function addSchool(scope: Scope, draft: Draft): Promise<DemoSchool> {
  const [published, unknown] = [await hashPassword(DEMO_PASSWORD), await hashPassword(randomToken())];
  const founded = draft.moment(-300);
  const addOrganization = (kind: "company" | "university", name: string): string =>
    draft.create(organizations, { kind, name, approvedAt: founded, createdAt: founded });

  function addAccount(user: typeof users.$inferInsert, since = founded): string {
    const userId = draft.create(users, { ...user, emailVerified: true, createdAt: since });
    // The others have a password too, but one that nobody knows.
    const password = Object.values<string>(DEMO_ACCOUNTS).includes(user.email) ? published : unknown;
    draft.add(credentials, { userId, accountId: userId, providerId: "credential", password, createdAt: since });
    return userId;
  }

  function addEmployer(company: string, first: string, last: string, title: string, email: string): Employer {
    const organizationId = addOrganization("company", company);
    const userId = addAccount({
      first,
      last,
      title,
      email,
      organizationId,
      role: "employer",
      phone: `+1 202 555 01${draft.between(10, 99)}`,
      industries: ["Technology"],
    });
    draft.add(calendarChoices, { userId, option: "email" });
    addRequirements(draft, organizationId);
    return { userId, organizationId, company };
  }

  const birch = addEmployer("Birch & Vale", "Renata", "Holloway", "Engineering Manager", DEMO_ACCOUNTS.employer);
  const hr = { first: "Colm", last: "Ferreira", title: "People Partner", email: DEMO_ACCOUNTS.hr };
  const universityId = addOrganization("university", PARTNER_UNIVERSITY);
  const dean = {
    first: "Beatrix",
    last: "Nakamura",
    title: "Director of Career Services",
    email: DEMO_ACCOUNTS.university,
  };
  addAccount({ ...dean, role: "university", organizationId: universityId });

  const programmes: DemoProgramme[] = [];
  for (const course of ["FullStack", "Cyber"]) {
    programmes.push(await addProgramme(scope, draft, course));
  }
  return {
    adminId: addAccount({
      first: "Dana",
      last: "Whitcombe",
      title: "Head of School",
      email: DEMO_ACCOUNTS.admin,
      role: "admin",
      roleCodes: ["admin"],
    }),
    universityId,
    employers: [
      { ...birch, hrUserId: addAccount({ ...hr, role: "hr", organizationId: birch.organizationId }) },
      addEmployer("Quillstone Health", "Victor", "Adeyemi", "Director of Security", DEMO_ACCOUNTS.rival),
      addEmployer("Larkspur Payments", "Simone", "Achterberg", "Head of Platform", "simone.achterberg@example.com"),
      addEmployer("Tern Logistics", "Hugo", "Vantongeren", "Software Lead", "hugo.vantongeren@example.com"),
    ],
    programmes,
    addAccount,
  };
}
