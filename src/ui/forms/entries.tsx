import { IconPlus } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Trans } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import { Checkbox } from "~/ui/kit/ticks";
import classes from "./entries.module.css";

/** The first values of a form's inputs, by their names. */
export type Prefill = Partial<Record<string, string>>;

/** Stored entries as a form's first values, under names such as `education[0].start`. */
export function prefillOf(name: string, value: unknown): Prefill {
  if (Array.isArray(value))
    return Object.assign({}, ...value.map((item, index) => prefillOf(`${name}[${index}]`, item)));
  if (typeof value !== "object" || value === null) return { [name]: String(value ?? "") };
  return Object.assign({}, ...Object.entries(value).map(([part, item]) => prefillOf(`${name}.${part}`, item)));
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The name and first value of a part of one entry. */
export type EntryField = (part: string) => { name: string; defaultValue: string | undefined };

interface EntriesProps {
  prefill: Prefill;
  /** With it, one entry is asked for unless this box is ticked. Without it, every entry can be removed. */
  noneLabel?: string;
  name: string;
  noun: string;
  most: number;
  children(field: EntryField): ReactNode;
}

/** Ticking "none" disables the entries rather than removing them, which leaves them out of the form but keeps their text. */
export function Entries({ name, noun, most, noneLabel, prefill, children }: EntriesProps): ReactNode {
  const fewest = noneLabel ? 1 : 0;
  // An entry keeps its key, and so its text, when one before it is removed.
  const [{ keys, nextKey }, setEntries] = useState(() => {
    let count = 0;
    while (Object.keys(prefill).some((field) => field.startsWith(`${name}[${count}].`))) count += 1;
    return { keys: upTo(Math.max(fewest, count)), nextKey: count + 1 };
  });
  const [none, setNone] = useState(Boolean(prefill[`no-${name}`]));
  const last = useRef<HTMLFieldSetElement>(null);
  function add(): void {
    flushSync(() => setEntries({ keys: [...keys, nextKey], nextKey: nextKey + 1 }));
    last.current?.querySelector("input")?.focus();
  }
  return (
    <>
      {keys.map((key, index) => (
        <fieldset
          key={key}
          ref={index === keys.length - 1 ? last : undefined}
          className={classes.entry}
          disabled={none}
          hidden={none}
        >
          <legend>
            {noun} {index + 1}
          </legend>
          {children((part) => ({
            name: `${name}[${index}].${part}`,
            defaultValue: prefill[`${name}[${key}].${part}`],
          }))}
          {keys.length > fewest && (
            <Button
              variant="default"
              size="xs"
              w="fit-content"
              onClick={() => setEntries({ keys: keys.filter((other) => other !== key), nextKey })}
            >
              <Trans>
                Remove {noun.toLowerCase()} {index + 1}
              </Trans>
            </Button>
          )}
        </fieldset>
      ))}
      {!none && keys.length < most && (
        <Button variant="default" w="fit-content" leftSection={<IconPlus size={16} aria-hidden />} onClick={add}>
          <Trans>Add {noun.toLowerCase()}</Trans>
        </Button>
      )}
      {noneLabel && (
        <Checkbox
          name={`no-${name}`}
          label={noneLabel}
          checked={none}
          onChange={(event) => setNone(event.target.checked)}
        />
      )}
    </>
  );
}
