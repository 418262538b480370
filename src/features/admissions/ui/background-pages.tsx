import { Button, Checkbox, Group, Stack } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { DEGREE_LEVELS, MAX_ACCOMPLISHMENTS, MAX_BACKGROUND_ENTRIES } from "~/features/candidates/labels";
import type { Prefill } from "~/features/candidates/ui/identity-fields";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import classes from "./wizard.module.css";

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The name and first value of a part of one entry. */
type Field = (part: string) => { name: string; defaultValue: string | undefined };

interface EntriesProps {
  name: string;
  noun: string;
  noneLabel: string;
  prefill: Prefill;
  children(field: Field): ReactNode;
}

/** Ticking "none" disables the entries rather than removing them, which leaves them out of the form but keeps their text. */
function Entries({ name, noun, noneLabel, prefill, children }: EntriesProps): ReactNode {
  const [count, setCount] = useState(
    Math.max(1, upTo(MAX_BACKGROUND_ENTRIES).filter((index) => `${name}[${index}].start` in prefill).length),
  );
  const [none, setNone] = useState(Boolean(prefill[`no-${name}`]));
  return (
    <>
      {upTo(count).map((index) => (
        <fieldset key={index} className={classes.entry} disabled={none} hidden={none}>
          <legend>
            {noun} {index + 1}
          </legend>
          {children((part) => ({
            name: `${name}[${index}].${part}`,
            defaultValue: prefill[`${name}[${index}].${part}`],
          }))}
        </fieldset>
      ))}
      <Group hidden={none}>
        {count < MAX_BACKGROUND_ENTRIES && (
          <Button
            variant="default"
            leftSection={<IconPlus size={16} aria-hidden />}
            onClick={() => setCount(count + 1)}
          >
            Add {noun.toLowerCase()}
          </Button>
        )}
        {count > 1 && (
          <Button variant="default" onClick={() => setCount(count - 1)}>
            Remove {noun.toLowerCase()} {count}
          </Button>
        )}
      </Group>
      <Checkbox
        name={`no-${name}`}
        label={noneLabel}
        checked={none}
        onChange={(event) => setNone(event.target.checked)}
      />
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

export function EducationPage({ prefill }: { prefill: Prefill }): ReactNode {
  return (
    <Entries prefill={prefill} name="education" noun="Education" noneLabel="I have no college education to list">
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

export function ExperiencePage({ prefill }: { prefill: Prefill }): ReactNode {
  return (
    <Entries prefill={prefill} name="experience" noun="Experience" noneLabel="I have no work experience yet">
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
