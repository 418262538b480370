// A day's work for each member of staff.
import { randomUUID } from "node:crypto";
import { asc, isNotNull, isNull } from "drizzle-orm";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { addOrganizations } from "~/features/accounts/server/organization-writes";
import { setPartnersOwner } from "~/features/accounts/server/organizations";
import { readStaff } from "~/features/accounts/server/staff";
import { customRoles, organizations } from "~/features/accounts/server/tables";
import { editRecords } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import type { Stage } from "~/features/candidates/stages";
import type { NoteAudience } from "~/features/desk/labels";
import { mentionedIn } from "~/features/desk/mentions";
import { notes, tasks } from "~/features/desk/server/tables";
import { contacts } from "~/features/partners/server/tables";
import { savedViews } from "~/features/records/server/tables";
import { idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import type { Draft } from "./draft";

type Who = "admin" | "admissions" | "coach" | "instructor" | "finance" | "partnerships";

/** The stage of the person that it is about, who writes, for whom, how many days ago, and the words. */
const NOTES: [Stage, Who, NoteAudience, number, string][] = [
  [
    "enrolled",
    "coach",
    "coaches",
    1,
    "Called today. Needs childcare on Tuesdays and Thursdays, so I have sent the list of providers near campus.",
  ],
  [
    "enrolled",
    "coach",
    "staff",
    2,
    "Their shifts change next month. @Petra Lindqvist could the next payment wait until the 15th?",
  ],
  [
    "enrolled",
    "admissions",
    "staff",
    3,
    "Borrowed laptop 14 until the end of the course. @Marcus Oyelaran it comes back to you.",
  ],
  [
    "assessed",
    "admissions",
    "staff",
    1,
    "Spoke on the phone. Keen, and can start with the next cohort if the evening group has room.",
  ],
  [
    "available",
    "partnerships",
    "staff",
    2,
    "Would like a team with a mentor, and cannot move before the summer. @Marcus Oyelaran one mock interview first?",
  ],
  ["available", "coach", "me", 5, "Ask how the portfolio review went before suggesting more applications."],
];

/** Whose it is, in how many days it is due, the words, and the stage of the person that it is about. */
const TASKS: [Who, number, string, Stage?][] = [
  ["admin", 2, "Read the board report before it goes out"],
  ["admissions", -1, "Call back about the evening group", "assessed"],
  ["admissions", 0, "Confirm the room for the open evening"],
  ["coach", 0, "Check that childcare is arranged", "enrolled"],
  ["coach", -2, "Hold a mock interview", "available"],
  ["coach", 3, "Go through their resume", "available"],
  ["instructor", 0, "Enter last week's project grades"],
  ["instructor", 2, "Prepare the session on testing"],
  ["finance", 0, "Agree a later date for the next payment", "enrolled"],
  ["finance", 4, "Match last month's transfers with the bank statement"],
];

/** Companies that have no login yet, each with its contact. The second is a twin to merge. */
const PROSPECTS = [
  ["Alder Street Credit Union", "Imogen", "Castellanos", "Head of IT", "imogen@alderstreet.example"],
  ["Alder Street Credit Union, Inc.", "Tobias", "Wrenn", "Recruiter", "tobias@alderstreet.example"],
  ["Pinemoor Transit", "Adaeze", "Thornbury", "Engineering Manager", "adaeze@pinemoor.example"],
] as const;

export async function addDesks(scope: TransactionScope, draft: Draft): Promise<void> {
  const { db } = scope;
  const staff = await readStaff(scope);
  const idOf = (who: Who): string => found(staff.filter(({ email }) => email === DEMO_ACCOUNTS[who])).id;
  const people = await db
    .select()
    .from(candidates)
    .where(isNull(candidates.erasedAt))
    .orderBy(asc(candidates.sortName));
  const owners: Partial<Record<Stage, Who>> = {
    assessed: "admissions",
    enrolled: "coach",
    available: "coach",
    interviewed: "partnerships",
  };
  await editRecords(
    scope,
    people.flatMap(({ id, userId, stage }) => (owners[stage] ? { id, userId, ownerId: idOf(owners[stage]) } : [])),
  );

  // Each is about another person of its stage.
  const nth = (stage: Stage, earlier: (Stage | undefined)[]): string | undefined =>
    people.filter((one) => one.stage === stage)[earlier.filter((other) => other === stage).length]?.id;
  for (const [place, [stage, who, visibility, daysAgo, text]] of NOTES.entries()) {
    const candidateId = nth(
      stage,
      NOTES.slice(0, place).map(([earlier]) => earlier),
    );
    const mentionIds = idsOf(mentionedIn(text, staff));
    if (candidateId)
      await db
        .insert(notes)
        .values({ candidateId, authorId: idOf(who), visibility, text, mentionIds, createdAt: draft.moment(-daysAgo) });
  }
  const today = await schoolToday(scope);
  for (const [place, [who, days, title, stage]] of TASKS.entries()) {
    const candidateId =
      stage &&
      nth(
        stage,
        TASKS.slice(0, place).map((earlier) => earlier[3]),
      );
    await db
      .insert(tasks)
      .values({ title, candidateId, dueOn: addDays(today, days), assigneeId: idOf(who), createdById: idOf(who) });
  }

  const ownerId = idOf("partnerships");
  await setPartnersOwner(scope, isNotNull(organizations.approvedAt), ownerId);
  for (const [name, first, last, title, email] of PROSPECTS) {
    const organizationId = randomUUID();
    await addOrganizations(scope, [
      { id: organizationId, kind: "company", name, ownerId, website: `https://${email.split("@")[1]}/` },
    ]);
    await db.insert(contacts).values({ organizationId, first, last, title, email });
    if (title === "Recruiter") continue;
    const text = `Met ${first} at the job fair. They expect two junior openings in the spring.`;
    await db
      .insert(notes)
      .values({ organizationId, authorId: ownerId, visibility: "staff", text, createdAt: draft.moment(-4) });
    await db.insert(tasks).values({
      organizationId,
      title: `Invite ${first} to demo day`,
      dueOn: today,
      assigneeId: ownerId,
      createdById: ownerId,
    });
  }

  await db.insert(savedViews).values([
    {
      userId: idOf("coach"),
      name: "Looking for work",
      shared: true,
      query: "by=note&columns=phone,cohort,owner,task,note&stage=available",
    },
    {
      userId: idOf("coach"),
      name: "Support needs",
      shared: false,
      query: "by=field.support&columns=phone,cohort,field.laptop,field.support&stage=enrolled",
    },
  ]);
  await db.insert(customRoles).values({
    name: "Communications",
    description: "Keeps the website, and answers the inbox.",
    permissions: ["tasks.use", "inbox.manage", "website.manage"],
  });
}
