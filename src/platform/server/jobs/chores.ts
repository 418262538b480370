import type { Scope } from "~/platform/server/context";

/** One that keeps failing must not hold up the rest. The first error is passed on, so that admins see it. */
export async function runChores(scope: Scope, chores: ((scope: Scope) => Promise<unknown>)[]): Promise<void> {
  const errors: unknown[] = [];
  for (const chore of chores) {
    await chore(scope).catch((error: unknown) => {
      scope.services.log.error({ error, chore: chore.name }, "chore failed");
      errors.push(error);
    });
  }
  if (errors.length > 0) throw errors[0];
}
