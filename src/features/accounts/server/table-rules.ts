import { eq } from "drizzle-orm";
import { entry } from "~/platform/history";
import { ofAccount } from "~/platform/server/person-rows";
import type { Exposure, HistorySource, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import * as tables from "./tables";
import { credentials, organizations, sessions, users } from "./tables";

export const ORGANIZATION: Exposure = { as: "organization", name: organizations.name };

const joined: HistorySource = {
  turn: "joining",
  needs: "people.read",
  async read(db, { userId }) {
    const [password] = userId ? await db.select().from(credentials).where(eq(credentials.userId, userId)) : [];
    return entry(password?.createdAt, "account", "Set up their student account");
  },
};

export const ACCOUNT_RULES: TableRule[] = rulesFor(tables, {
  registrations: {
    erase: "delete",
    download: {
      file: "registrations",
      columns: {
        ...shown("id", "role", "first", "last", "email", "organizationName", "title", "linkedin", "createdAt"),
        fingerprint: "withheld",
      },
    },
    merge: null,
    ...NO_TRACE,
  },
  users: {
    // Not by address: a member of staff may also have written in.
    rows: ofAccount(users.id),
    erase: "delete",
    download: {
      file: "account",
      columns: {
        ...shown("id", "email", "emailVerified", "pendingEmail", "first", "last", "role", "title", "phone", "linkedin"),
        ...shown("industries", "deactivatedAt", "deactivatedBy", "photoFileId", "createdAt", "updatedAt"),
        organizationId: ORGANIZATION,
        ...withheld("name", "roleCodes", "campusIds", "courses", "rowsPerPage"),
      },
    },
    merge: null,
    ...NO_TRACE,
  },
  credentials: { ...partOf(users), download: { leftOutBecause: "secrets" }, history: joined },
  sessions: {
    ...partOf(users),
    download: {
      file: "sessions",
      columns: {
        ...shown("ipAddress", "userAgent", "expiresAt", "lastActiveAt", "createdAt", "updatedAt"),
        ...withheld("id", "userId", "token"),
      },
    },
    activity: { of: [sessions.userId, "userId"], times: [sessions.lastActiveAt] },
  },
  twoSteps: {
    ...partOf(users),
    download: {
      file: "two-step-sign-in",
      columns: { enabledAt: "shown", ...withheld("userId", "sealedSecret", "lastStep", "recoveryHashes") },
    },
  },
  teamInvitations: {
    erase: "delete",
    download: {
      file: "invitations",
      columns: {
        organizationId: ORGANIZATION,
        ...shown("id", "role", "first", "last", "email", "title", "phone", "linkedin", "createdAt"),
      },
    },
    merge: null,
    ...NO_TRACE,
  },
  selfIdentificationGrants: { ...partOf(users), download: { leftOutBecause: "only staff have them" } },
  apiKeys: { ...partOf(users), download: { leftOutBecause: "only staff have them" } },

  organizations: ABOUT_THE_SCHOOL,
  customRoles: ABOUT_THE_SCHOOL,
});
