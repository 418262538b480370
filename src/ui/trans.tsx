import type { TransProps } from "@lingui/react";
import { TransNoContext } from "@lingui/react/server";
import type { ReactNode } from "react";
import { speech } from "~/platform/speech";

/** Lingui would read tags and escapes in a string, but leaves a node alone. */
const shielded = (value: unknown): unknown => (typeof value === "string" ? [value] : value);

/**
 * What the macro of this name compiles to.
 * @public
 */
export function Trans({ values = {}, ...props }: TransProps): ReactNode {
  const safe = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shielded(value)]));
  return <TransNoContext {...props} values={safe} lingui={{ i18n: speech().i18n }} />;
}
