import type { Logger } from "pino";
import type { Permission, Rights } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import type { AccountKind } from "~/platform/roles";
import type { Config } from "./config";
import type { Database } from "./database/connection";
import type { Pools } from "./database/pools";
import type { Storage } from "./files/storage";
import type { Catalogues } from "./language/catalogues";
import type { Sandbox } from "./sandbox/sandbox";

/** What a process holds from start to stop. */
export interface Services extends Pools {
  config: Config;
  secret: string;
  demo: boolean;

  storage: Storage;
  sandbox: Sandbox;
  catalogues: Catalogues;
  log: Logger;
}

/** What one piece of work runs with. `db` is its transaction when it has one. */
export interface Scope {
  services: Services;
  db: Database;
  now: Date;
}

export interface Actor extends Rights {
  id: string;
  sessionId: string;
  role: AccountKind;
  organizationId: string | null;
  organizationApproved: boolean;
  /** A student's own record. */
  candidateId: string | null;
  /** The one on that record. */
  language?: string | null;
  /** The school requires two-step sign-in of them, and they have not set it up. */
  owesTwoStep: boolean;
  /** A hiring manager who has chosen to see candidates without their names. */
  hidesNames?: boolean;
  rowsPerPage?: number | null;
  /** The request came with an API key, whose id then stands in `sessionId`. */
  byKey?: true;
}

/** The work of somebody who is signed in. */
export interface ActorScope extends Scope {
  actor: Actor;
}

export interface RequestScope extends Scope {
  actor: Actor | null;
  /** The request came with a session that ran past the idle limit. */
  timedOut: boolean;
  /** Restarts the session's idle time. */
  noteActivity(): Promise<void>;
  clientAddress: string;
  requestHeaders: Headers;
  /** Only on a route that reads its own body. */
  unreadBody?: AsyncIterable<Uint8Array> | undefined;
  responseHeaders: Headers;
}

export function scopeOf(services: Services, now: Date = new Date()): Scope {
  return { services, db: services.db, now };
}

/** For imports and exports, which have a few connections of their own. */
export function longScope(services: Services, now: Date = new Date()): Scope {
  return { services, db: services.databases.long, now };
}

/** Work inside a transaction, which is what every lock and event demands. */
export interface TransactionScope extends Scope {
  /** Stands for the outermost transaction, so that what it has locked or changed can be looked up. */
  transaction: object;
}

export interface ActorTransaction extends ActorScope, TransactionScope {}

export interface RequestTransaction extends RequestScope, TransactionScope {}

/** `work` may be run a second time, after a first that met a lock and was rolled back. */
export function inTransaction<Outer extends Scope, Result>(
  scope: Outer,
  work: (scope: Outer & TransactionScope) => Promise<Result>,
): Promise<Result> {
  return scope.db.transaction((db) => work({ transaction: {}, ...scope, db }));
}

/** For the roles that a database constraint ties to an organization. */
export function organizationOf({ organizationId, role }: Actor): string {
  if (!organizationId) throw new Error(`The role ${role} has no organization.`);
  return organizationId;
}

/** For what outsiders see by rules of their own, and staff by a permission. */
export function isKeptFrom(actor: Actor, permission: Permission): boolean {
  return actor.role === "staff" && !may(actor, permission);
}
