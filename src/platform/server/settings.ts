import { type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import { DEFAULT_BRAND_COLOR } from "~/platform/palette";
import { contactDetails, hiddenPages, socialLinks } from "~/platform/schemas";
import { DEFAULT_TIME_ZONE, dateIn } from "~/platform/time";
import type { Scope } from "./context";
import type { Database } from "./database/connection";
import { prepared } from "./database/prepared";
import { settings } from "./tables";

const schema = z.object({
  schoolName: z.string().default("Foothold"),
  timeZone: z.string().default(DEFAULT_TIME_ZONE),
  brandColor: z.string().default(DEFAULT_BRAND_COLOR),
  /** Empty for our own mark. */
  logoImageId: z.string().default(""),
  logoHasName: z.boolean().default(false),
  contact: contactDetails.default({}),
  social: socialLinks.default({}),
  hiddenPages: hiddenPages.default([]),
  adminsNeedTwoStep: z.boolean().default(false),
  automaticSeats: z.boolean().default(false),
  feePurpose: z.string().default("Registration fee"),
  firstStepsDismissed: z.boolean().default(false),
  paymentInstructions: z.string().default(""),
  programmeSaved: z.boolean().default(false),
  holdInquiries: z.boolean().default(false),
  retentionMonths: z.record(z.string(), z.int().optional()).default({}),
  retentionSavedOn: z.string().default(""),
  retentionAppliedOn: z.string().default(""),
  retryWaitDays: z.int().default(90),
  mailFollowUps: z.boolean().default(true),
  moodleRoleId: z.int().default(5),
  copiesAreStale: z.boolean().default(false),
});

export type Settings = z.output<typeof schema>;

const readRows = prepared((db) =>
  db.select({ name: settings.name, json: sql<string>`${settings.value}::text` }).from(settings),
);

export async function readSettings(db: Database): Promise<Settings> {
  const rows = await readRows(db);
  // Read as text: Drizzle parses a JSON string twice, which would turn a school named "42" into a number.
  return schema.parse(Object.fromEntries(rows.map(({ name, json }) => [name, JSON.parse(json)])));
}

export async function schoolToday({ db, now }: Scope): Promise<string> {
  return dateIn(now, (await readSettings(db)).timeZone);
}

export async function saveSettings(db: Database, changes: Partial<Settings>): Promise<void> {
  await db
    .insert(settings)
    .values(Object.entries(changes).map(([name, value]) => ({ name, value })))
    .onConflictDoUpdate({ target: settings.name, set: { value: sql`excluded.value` } });
}

/** For a query that cannot afford a second one. The setting must be off by default. */
export function isSwitchedOn(name: "adminsNeedTwoStep"): SQL<boolean> {
  return sql`exists (select from ${settings} where ${settings.name} = ${name} and ${settings.value} = 'true')`;
}
