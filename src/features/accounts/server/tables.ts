import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  boolean,
  check,
  date,
  index,
  integer,
  pgTable,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { REGISTRATION_ROLES } from "~/features/accounts/labels";
import type { Role } from "~/platform/roles";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

export const organizations = pgTable("organizations", {
  id: primaryId(),
  kind: text().$type<"company" | "university">().notNull(),
  name: text().notNull(),
  /** Until then its users see no candidate. */
  approvedAt: instant(),
  website: text(),
  externalId: text().unique(),
  /** Those of twins that were merged into it, by which a spreadsheet or a reported job still finds it. */
  otherNames: text().array().notNull().default([]),
  /** The member of staff who looks after it. */
  ownerId: uuid().references((): AnyPgColumn => users.id, { onDelete: "set null" }),
  createdAt: createdAt(),
});

export const registrations = pgTable("registrations", {
  id: primaryId(),
  fingerprint: text().notNull().unique(),
  role: text().$type<keyof typeof REGISTRATION_ROLES>().notNull(),
  first: text().notNull(),
  last: text().notNull(),
  email: text().notNull(),
  organizationName: text().notNull(),
  title: text().notNull(),
  linkedin: text().notNull(),
  createdAt: createdAt(),
});

/** A manager may type any address, so nothing but this row exists until the mailed link is used. It passes its id on. */
export const teamInvitations = pgTable(
  "team_invitations",
  {
    id: primaryId(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    role: text().$type<Role>().notNull(),
    first: text().notNull(),
    last: text().notNull(),
    email: text().notNull(),
    title: text(),
    phone: text(),
    linkedin: text(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.organizationId, table.email)],
);

/** "May read self-identification". A row stays once it is revoked, since the audit log shows its reason. */
export const selfIdentificationGrants = pgTable(
  "self_identification_grants",
  {
    id: primaryId(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    reason: text().notNull(),
    grantedAt: createdAt(),
    revokedAt: instant(),
  },
  (table) => [uniqueIndex("one_standing_grant").on(table.userId).where(sql`${table.revokedAt} is null`)],
);

export const twoSteps = pgTable("two_steps", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
  /** Encrypted with the installation's secret. */
  sealedSecret: text().notNull(),
  /** Null until a code has shown that the app is set up. */
  enabledAt: instant(),
  /** The 30-second step of the last code that was accepted. */
  lastStep: integer().notNull().default(0),
  recoveryHashes: text().array().notNull().default([]),
});

/** The roles that a school has made. An account names them by id, beside the built-in ones. */
export const customRoles = pgTable(
  "custom_roles",
  {
    id: primaryId(),
    name: text().notNull(),
    description: text().notNull(),
    permissions: text().array().notNull(),
  },
  (table) => [uniqueIndex("one_role_per_name").on(sql`lower(${table.name})`)],
);

export const apiKeys = pgTable(
  "api_keys",
  {
    id: primaryId(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    name: text().notNull(),
    keyHash: text().notNull().unique(),
    /** The key's last characters, by which its holder can tell it from others. */
    ending: text().notNull(),
    /** It may do what is among these and its holder still may. Null is all that they may. */
    permissions: text().array(),
    expiresOn: date(),
    lastUsedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);

export const users = pgTable(
  "users",
  {
    id: primaryId(),
    email: text().notNull().unique(),
    emailVerified: boolean().notNull().default(false),
    first: text().notNull(),
    last: text().notNull(),
    name: text().notNull().generatedAlwaysAs(sql`first || ' ' || last`),
    role: text().$type<Role>().notNull(),
    title: text(),
    phone: text(),
    linkedin: text(),
    industries: text().array().notNull().default([]),
    /** Of staff. `role` is a summary of them. */
    roleCodes: text().array().notNull().default([]),
    // No foreign keys: deleting somebody's only campus must not lift their limit.
    campusIds: uuid().array().notNull().default([]),
    courses: text().array().notNull().default([]),
    /** How many rows they like a list to show. */
    rowsPerPage: integer(),
    /** Counts for nothing until its mailed link is used. */
    pendingEmail: text(),
    deactivatedAt: instant(),
    deactivatedBy: text().$type<Role>(),
    organizationId: uuid().references(() => organizations.id),
    photoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [
    index().on(table.organizationId),
    index().on(table.role),
    check("admins_hold_that_role", sql`(${table.role} = 'admin') = ('admin' = any(${table.roleCodes}))`),
    check("users_email_is_lower_case", sql`${table.email} = lower(${table.email})`),
    check(
      "partners_have_an_organization",
      sql`(${table.role} in ('employer', 'hr', 'university')) = (${table.organizationId} is not null)`,
    ),
  ],
);

export const credentials = pgTable(
  "credentials",
  {
    id: primaryId(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    /** A password, or an account at the school's OpenID Connect provider. */
    providerId: text().$type<"credential" | "oidc">().notNull(),
    /** The user's id, or who the provider says that they are. */
    accountId: text().notNull(),
    password: text(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [
    unique("one_credential_per_provider").on(table.userId, table.providerId),
    unique("one_user_per_account").on(table.providerId, table.accountId),
  ],
);

export const sessions = pgTable(
  "sessions",
  {
    id: primaryId(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    token: text().notNull().unique(),
    ipAddress: text(),
    userAgent: text(),
    expiresAt: instant().notNull(),
    lastActiveAt: createdAt(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);
