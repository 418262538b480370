import { and, eq, inArray, sql } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import type { Colleague } from "~/features/accounts/server/staff";
import { readStaff } from "~/features/accounts/server/staff";
import { hasJoined } from "~/features/accounts/server/users";
import { TASKS_PAGE } from "~/features/desk/labels";
import type { Task } from "~/features/desk/schemas";
import { deskSettings } from "~/features/desk/schemas";
import { DONE, done } from "~/platform/fields";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { mail } from "~/platform/server/tables";
import { clockIn, dateIn, formatDate } from "~/platform/time";
import { desks } from "./tables";
import { findTasks } from "./tasks";

/** By the school's clock. */
const MAILED_FROM = "07:00";

const MOST_LISTED = 20;

export const getDeskSettings = procedure({
  access: ["tasks.use", "people.read"],
  route: "GET /desk",
  summary: "Read whether one gets the daily mail, and one's columns of the people list",
})
  .output(deskSettings)
  .handler(async ({ context: { db, actor } }) => {
    const [own] = await db.select().from(desks).where(eq(desks.userId, actor.id));
    return own ?? { dailyMail: true, columns: null };
  });

export const saveDeskSettings = procedure({
  access: ["tasks.use", "people.read"],
  route: "PATCH /desk",
  summary: "Turn one's daily mail on or off, or choose one's columns. What is left out stays",
})
  .input(deskSettings.partial())
  .output(done)
  .handler(async ({ input, context: { db, actor } }) => {
    const row = { ...input, userId: actor.id };
    await db.insert(desks).values(row).onConflictDoUpdate({ target: desks.userId, set: row });
    return DONE;
  });

function lineOf({ title, dueOn, candidate, organization }: Task, today: string): string {
  const about = (candidate ?? organization)?.name;
  return `${title}${about ? ` (${about})` : ""}${dueOn < today ? `, due ${formatDate(dueOn)}` : ""}`;
}

/** @english */
async function mailWhatIsDue(scope: TransactionScope, colleague: Colleague, today: string): Promise<void> {
  const query = { state: "open", assigneeId: "me", dueBy: today, page: 1, pageSize: MOST_LISTED } as const;
  const { items, total } = await findTasks(scope, colleague, query);
  // A day without any is spent too, so that a task made at noon does not bring a morning's mail.
  const claimed = await scope.db
    .insert(desks)
    .values({ userId: colleague.id, lastMailedOn: today })
    .onConflictDoUpdate({
      target: desks.userId,
      set: { lastMailedOn: today },
      setWhere: sql`${desks.dailyMail} and ${desks.lastMailedOn} is distinct from ${today}`,
    })
    .returning();
  if (claimed.length === 0 || total === 0) return;
  await queueEnglishMail(scope, { topic: "tasks.use", to: colleague.email, userId: colleague.id }, () => ({
    subject: total === 1 ? "1 task is due" : `${total} tasks are due`,
    blocks: [
      `Hello ${colleague.first},`,
      items.map((item) => `• ${lineOf(item, today)}`).join("\n"),
      ...(total > items.length ? [`And ${total - items.length} more.`] : []),
      { label: "Open your tasks", url: signInLink(scope.services.config.publicUrl, TASKS_PAGE) },
      "You can turn this mail off on that page.",
    ],
  }));
}

export async function sendDailyMails(outer: Scope): Promise<void> {
  const { timeZone } = await readSettings(outer.db);
  if (clockIn(outer.now, timeZone) < MAILED_FROM) return;
  for (const colleague of await readStaff(outer, hasJoined))
    await inTransaction(outer, (scope) => mailWhatIsDue(scope, colleague, dateIn(outer.now, timeZone)));
}

/** Each names many people and is tied to none, so any erasure takes them all. */
export async function forgetDailyMails({ db }: Scope): Promise<void> {
  await db
    .delete(mail)
    .where(and(inArray(mail.userId, db.select({ id: desks.userId }).from(desks)), eq(mail.topic, "tasks.use")));
}
