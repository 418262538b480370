import { Button, Checkbox, Stack } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { DEGREE_LEVELS, MAX_ACCOMPLISHMENTS, MAX_BACKGROUND_ENTRIES } from "~/features/candidates/labels";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import classes from "./background-fields.module.css";
import type { Prefill } from "./identity-fields";

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The name and first value of a part of one entry. */
type Field = (part: string) => { name: string; defaultValue: string | undefined };

interface BackgroundProps {
  prefill: Prefill;
  /** With it, one entry is asked for unless this box is ticked. Without it, every entry can be removed. */
  noneLabel?: string;
}

interface EntriesProps extends BackgroundProps {
  name: string;
  noun: string;
  most?: number;
  children(field: Field): ReactNode;
}

/** Stored entries as a form's first values, under names such as `education[0].start`. */
export function backgroundPrefill(
  background: Partial<Record<"education" | "experience" | "projects", object[]>>,
): Prefill {
  const flatten = (name: string, value: unknown): [string, string][] => {
    if (Array.isArray(value)) return value.flatMap((item, index) => flatten(`${name}[${index}]`, item));
    if (typeof value !== "object" || value === null) return [[name, String(value ?? "")]];
    return Object.entries(value).flatMap(([part, item]) => flatten(`${name}.${part}`, item));
  };
  return Object.fromEntries(
    (["education", "experience", "projects"] as const).flatMap((list) => flatten(list, background[list] ?? [])),
  );
}

/** Ticking "none" disables the entries rather than removing them, which leaves them out of the form but keeps their text. */
export function Entries({
  name,
  noun,
  most = MAX_BACKGROUND_ENTRIES,
  noneLabel,
  prefill,
  children,
}: EntriesProps): ReactNode {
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
              Remove {noun.toLowerCase()} {index + 1}
            </Button>
          )}
        </fieldset>
      ))}
      {!none && keys.length < most && (
        <Button variant="default" w="fit-content" leftSection={<IconPlus size={16} aria-hidden />} onClick={add}>
          Add {noun.toLowerCase()}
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

function PeriodFields({ field }: { field: Field }): ReactNode {
  return (
    <FieldRow>
      <TextField {...field("start")} label="Start date" type="date" />
      <TextField {...field("end")} label="End date (empty if ongoing)" type="date" />
    </FieldRow>
  );
}

export function EducationFields(props: BackgroundProps): ReactNode {
  return (
    <Entries {...props} name="education" noun="Education">
      {(field) => (
        <>
          <TextField {...field("institution")} label="Institution" />
          <FieldRow>
            <SelectField {...field("degreeLevel")} label="Degree level" options={optionsOf(DEGREE_LEVELS)} />
            <TextField {...field("degree")} label="Field of study" />
          </FieldRow>
          <PeriodFields field={field} />
        </>
      )}
    </Entries>
  );
}

export function ExperienceFields(props: BackgroundProps): ReactNode {
  return (
    <Entries {...props} name="experience" noun="Experience">
      {(field) => (
        <>
          <FieldRow>
            <TextField {...field("title")} label="Job title" />
            <TextField {...field("company")} label="Company" />
          </FieldRow>
          <PeriodFields field={field} />
          <Stack gap="xs">
            {upTo(MAX_ACCOMPLISHMENTS).map((line) => (
              <TextField
                key={line}
                {...field(`accomplishments[${line}]`)}
                label={`Accomplishment ${line + 1} (optional)`}
                description={line === 0 && "One plain sentence each, without special characters or a leading hyphen."}
              />
            ))}
          </Stack>
        </>
      )}
    </Entries>
  );
}
