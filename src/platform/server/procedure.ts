import { type BuilderWithMiddlewares, type HTTPMethod, type HTTPPath, os, type Route, type Schema } from "@orpc/server";
import { t } from "~/platform/macros";
import type { Admitted, Permission } from "~/platform/permissions";
import { letsIn, may } from "~/platform/permissions";
import { type AuditDetails, writeAudit } from "./audit";
import type { TransactionScope } from "./context";
import { type Actor, inTransaction, type RequestScope } from "./context";
import { forbidden, refusal } from "./errors";
import { enforceLimit, type RateLimit } from "./rate-limit";

/** "anyone" also covers callers who prove themselves by a link or a cookie, which the handler checks. */
export type Access = "anyone" | Admitted;

interface Definition<Rule extends Access, Action extends string | undefined = string | undefined>
  extends Pick<Route, "outputStructure" | "spec"> {
  access: Rule;
  route: `${HTTPMethod} ${HTTPPath}`;
  summary: string;
  /** Counted per user, or per network address for visitors. */
  limit?: RateLimit;
  /** The action's name in the audit log. The handler then runs in one transaction with its audit row. */
  audit?: Action;
  /** Polling, which does not keep a session alive. */
  passive?: true;
  /** Also open to somebody who still has to set up two-step sign-in. */
  beforeTwoStep?: true;
  /** Closed to API keys, because it grants or guards a way in that would outlive the key. */
  sessionOnly?: true;
  /** Whose connections it uses, in place of those for requests. */
  pool?: "exams" | "long";
}

type ProcedureScope<Rule extends Access> = Omit<RequestScope, "actor"> & {
  actor: Rule extends "anyone" ? Actor | null : Actor;
  /** Names, by id, whom and what the audit row is about. */
  about(details: AuditDetails): void;
};

type Builder<Rule extends Access, Action> = BuilderWithMiddlewares<
  RequestScope,
  ProcedureScope<Rule> & (Action extends string ? TransactionScope : unknown),
  Schema<unknown, unknown>,
  Schema<unknown, unknown>,
  Record<never, never>,
  Record<never, never>
>;

/** @english */
const inWords = (name: Admitted[number]): string => (name.includes(".") ? `staff with \`${name}\`` : name);

function checkAccess(
  { access, beforeTwoStep, sessionOnly }: Definition<Access>,
  { actor, timedOut }: RequestScope,
): void {
  if (access === "anyone") return;
  if (!actor) throw refusal(401, "UNAUTHORIZED", timedOut ? t`Session timeout due to inactivity` : t`Please sign in.`);
  if (!letsIn(access, actor.role, actor)) throw forbidden();
  if (sessionOnly && actor.byKey)
    throw refusal(403, "SESSION_REQUIRED", t`An API key may not do this. Please sign in.`);
  if (actor.owesTwoStep && !beforeTwoStep) {
    throw refusal(403, "TWO_STEP_SETUP_REQUIRED", t`Please set up two-step sign-in first.`);
  }
}

/** The only way to make a procedure, so none exists without an access rule. */
export function procedure<const Rule extends Access, Action extends string | undefined = undefined>(
  definition: Definition<Rule, Action>,
): Builder<Rule, Action> {
  const { access, route, limit, audit, passive, beforeTwoStep: _, sessionOnly, pool, ...documentation } = definition;
  const [method, path] = route.split(" ") as [HTTPMethod, HTTPPath];
  const callers = access === "anyone" ? access : access.map(inWords).join(", ");
  // @english
  const description = `Who may call this: ${callers}.${sessionOnly ? " Not with an API key." : ""}`;
  const builder = os
    .$context<RequestScope>()
    .$route({ method, path, description, ...documentation })
    .use(async ({ context, next }) => {
      checkAccess(definition, context);
      if (!passive) await context.noteActivity();
      if (limit) await enforceLimit(context, limit, context.actor?.id ?? context.clientAddress);
      const details: AuditDetails = {};
      const about = (more: AuditDetails): void => void Object.assign(details, more);
      const db = pool ? context.services.databases[pool] : context.db;
      if (!audit) return next({ context: { about, db } });
      return inTransaction({ ...context, db }, async (scope) => {
        const result = await next({ context: { about, db: scope.db, transaction: scope.transaction } });
        await writeAudit(scope, audit, details);
        return result;
      });
    });
  // checkAccess has narrowed `actor` in a way that the compiler cannot follow.
  return builder as unknown as Builder<Rule, Action>;
}

/** For the part of a request that takes more than its procedure does. */
export function demand({ actor }: { actor: Actor }, permission: Permission, message?: string, field?: string): void {
  if (!may(actor, permission)) throw forbidden(message, field);
}
