import { type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import type { Lists } from "~/platform/choices";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { formatCents } from "~/platform/money";
import type { SiteNavigation } from "~/platform/navigation";
import { DEFAULT_BRAND_COLOR } from "~/platform/palette";
import { PARTS } from "~/platform/parts";
import { contactDetails, hiddenPages, socialLinks } from "~/platform/schemas";
import { readOnce } from "~/platform/server/database/read-once";
import { SOURCE_LANGUAGE } from "~/platform/speech";
import { dateIn } from "~/platform/time";
import type { Scope } from "./context";
import type { Database } from "./database/connection";
import { prepared } from "./database/prepared";
import { countryOfZone } from "./places/zone-country";
import { settings } from "./tables";

/** @english */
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
  // Checked when they are saved. Settings are read too often to check them again.
  navigation: z.custom<SiteNavigation>().default({ menu: [], footer: [] }),
  lists: z.custom<Lists>().default({}),
  /** The sites that may show an application form in a frame. */
  embedOrigins: z.array(z.string()).default([]),
  /** Empty for that of the time zone. */
  country: z.string().default(""),
  currency: z.string().default("USD"),
  firstDayOfWeek: z.int().default(0),
  /** Those that are turned on, the default first. */
  languages: z.array(z.string()).default([SOURCE_LANGUAGE]),
  /** Changes with every translation of a text, so that each process knows when to read them again. */
  textsEdition: z.string().default(""),
  answerDays: z.object({ from: z.int(), to: z.int() }).default({ from: 3, to: 5 }),
  assessmentMinutes: z.int().default(45),
  /** 0 for no fee. */
  feeCents: z.int().default(0),
  unusedParts: z.array(z.enum(PARTS)).default([]),
  partsChosen: z.boolean().default(false),
  exampleIsDue: z.boolean().default(false),
  adminsNeedTwoStep: z.boolean().default(false),
  automaticSeats: z.boolean().default(false),
  showPhotos: z.boolean().default(false),
  hideNames: z.boolean().default(false),
  feePurpose: z.string().default("Registration fee"),
  firstStepsDismissed: z.boolean().default(false),
  paymentInstructions: z.string().default(""),
  pagePublished: z.boolean().default(false),
  programmeSaved: z.boolean().default(false),
  holdInquiries: z.boolean().default(false),
  holdJobs: z.boolean().default(false),
  retentionMonths: z.record(z.string(), z.int().optional()).default({}),
  retentionSavedOn: z.string().default(""),
  retentionAppliedOn: z.string().default(""),
  retryWaitDays: z.int().default(90),
  mailFollowUps: z.boolean().default(true),
  /** When texts may leave, by the reader's clock. */
  textHours: z.object({ from: z.int(), to: z.int() }).default({ from: 9, to: 20 }),
  moodleRoleId: z.int().default(5),
  ledgerIsDue: z.boolean().default(false),
  copiesAreStale: z.boolean().default(false),
});

export type Settings = z.output<typeof schema>;

const readRows = prepared((db) =>
  db.select({ name: settings.name, json: sql<string>`${settings.value}::text` }).from(settings),
);

export function readSettings(db: Database): Promise<Settings> {
  return readOnce(db, settings, () => parseSettings(db));
}

async function parseSettings(db: Database): Promise<Settings> {
  const rows = await readRows(db);
  // Read as text: Drizzle parses a JSON string twice, which would turn a school named "42" into a number.
  return schema.parse(Object.fromEntries(rows.map(({ name, json }) => [name, JSON.parse(json)])));
}

export async function schoolToday({ db, now }: Scope): Promise<string> {
  return dateIn(now, (await readSettings(db)).timeZone);
}

/** `schoolToday`, for a condition that is built without a scope. */
export const TODAY_AT_SCHOOL: SQL<string> = sql`(select (now() at time zone coalesce(
  (select value #>> '{}' from ${settings} where name = 'timeZone'), ${DEFAULT_TIME_ZONE}))::date)`;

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

export function countryOf({ country, timeZone }: Settings): string {
  return country || countryOfZone(timeZone);
}

export async function moneyWriter({ db }: Pick<Scope, "db">): Promise<(cents: number) => string> {
  const { currency } = await readSettings(db);
  return (cents) => formatCents(cents, currency);
}
