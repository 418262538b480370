import { Button, Checkbox, Group, Stack } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { DEGREE_LEVELS, MAX_ACCOMPLISHMENTS, MAX_BACKGROUND_ENTRIES } from "~/features/candidates/labels";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import classes from "./wizard.module.css";

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

interface EntriesProps {
  name: string;
  noun: string;
  noneLabel: string;
  children(prefix: string): ReactNode;
}

/** Ticking "none" disables the entries rather than removing them, which leaves them out of the form but keeps their text. */
function Entries({ name, noun, noneLabel, children }: EntriesProps): ReactNode {
  const [count, setCount] = useState(1);
  const [none, setNone] = useState(false);
  return (
    <>
      {upTo(count).map((index) => (
        <fieldset key={index} className={classes.entry} disabled={none} hidden={none}>
          <legend>
            {noun} {index + 1}
          </legend>
          {children(`${name}[${index}]`)}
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
      <Checkbox label={noneLabel} checked={none} onChange={(event) => setNone(event.target.checked)} />
    </>
  );
}

function PeriodFields({ prefix }: { prefix: string }): ReactNode {
  return (
    <FieldRow>
      <TextField name={`${prefix}.start`} label="Start date" type="date" />
      <TextField name={`${prefix}.end`} label="End date (empty if ongoing)" type="date" />
    </FieldRow>
  );
}

export function EducationPage(): ReactNode {
  return (
    <Entries name="education" noun="Education" noneLabel="I have no college education to list">
      {(prefix) => (
        <>
          <TextField name={`${prefix}.institution`} label="Institution" />
          <FieldRow>
            <SelectField name={`${prefix}.degreeLevel`} label="Degree level" options={optionsOf(DEGREE_LEVELS)} />
            <TextField name={`${prefix}.degree`} label="Field of study" />
          </FieldRow>
          <PeriodFields prefix={prefix} />
        </>
      )}
    </Entries>
  );
}

export function ExperiencePage(): ReactNode {
  return (
    <Entries name="experience" noun="Experience" noneLabel="I have no work experience yet">
      {(prefix) => (
        <>
          <FieldRow>
            <TextField name={`${prefix}.title`} label="Job title" />
            <TextField name={`${prefix}.company`} label="Company" />
          </FieldRow>
          <PeriodFields prefix={prefix} />
          <Stack gap="xs">
            {upTo(MAX_ACCOMPLISHMENTS).map((line) => (
              <TextField
                key={line}
                name={`${prefix}.accomplishments[${line}]`}
                label={`Accomplishment ${line + 1} (optional)`}
              />
            ))}
          </Stack>
        </>
      )}
    </Entries>
  );
}
