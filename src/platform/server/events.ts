import type { Scope } from "./context";

/** How an earlier feature tells a later one. Each feature adds its events here by declaration merging. */
// biome-ignore lint/suspicious/noEmptyInterface: features extend it
export interface Events {}

export type EventHandlers = {
  [Name in keyof Events]: ((scope: Scope, event: Events[Name]) => Promise<void>)[];
};

/** Handlers run in the caller's transaction, so they succeed or fail with it. */
export async function publish<Name extends keyof Events>(scope: Scope, name: Name, event: Events[Name]): Promise<void> {
  for (const handle of scope.services.eventHandlers[name]) await handle(scope, event);
}
