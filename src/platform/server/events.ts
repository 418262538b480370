import type { Scope, TransactionScope } from "./context";

// How a feature reaches those that come after it, which it may not import. Each adds its own by declaration merging.

// biome-ignore lint/suspicious/noEmptyInterface: features extend it
export interface Events {}

/** Each is written as a function from what is asked to one feature's answer. */
// biome-ignore lint/suspicious/noEmptyInterface: features extend it
export interface Questions {}

export type Handlers = { [Name in keyof Events]?: (scope: TransactionScope, event: Events[Name]) => Promise<unknown> };

export type Asked<Name extends keyof Questions> = Parameters<Questions[Name]>[0];

export type Answered<Name extends keyof Questions> = ReturnType<Questions[Name]>;

export type Answerers = {
  [Name in keyof Questions]?: (scope: Scope, question: Asked<Name>) => Promise<Answered<Name>>;
};

/** Handlers run in the order of the features and in the caller's transaction, so they succeed or fail with it. */
export async function publish<Name extends keyof Events>(
  scope: TransactionScope,
  name: Name,
  event: Events[Name],
): Promise<void> {
  for (const { on } of scope.services.features) await on?.[name]?.(scope, event);
}

/** The answers of all features that have one. */
export async function ask<Name extends keyof Questions>(
  scope: Scope,
  name: Name,
  question: Asked<Name>,
): Promise<Answered<Name>[]> {
  const given: Answered<Name>[] = [];
  for (const { answers } of scope.services.features) {
    const answer = answers?.[name];
    if (answer) given.push(await answer(scope, question));
  }
  return given;
}
