import type { ReactNode } from "react";
import { MAX_ACCOMPLISHMENTS, MAX_BACKGROUND_ENTRIES } from "~/features/candidates/background-labels";
import { offered } from "~/platform/choices";
import { t } from "~/platform/macros";
import { FieldRow } from "~/ui/forms/action-form";
import type { EntryField, Prefill } from "~/ui/forms/entries";
import { Entries, prefillOf, upTo } from "~/ui/forms/entries";
import { choiceOptions, SelectField, TextField } from "~/ui/forms/fields";
import { Stack } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";

interface BackgroundProps {
  prefill: Prefill;
  noneLabel?: string;
}

export function backgroundPrefill(
  background: Partial<Record<"education" | "experience" | "projects", object[]>>,
): Prefill {
  const lists = ["education", "experience", "projects"] as const;
  return Object.assign({}, ...lists.map((list) => prefillOf(list, background[list] ?? [])));
}

function PeriodFields({ field }: { field: EntryField }): ReactNode {
  return (
    <FieldRow>
      <TextField {...field("start")} label={t`Start date`} type="date" />
      <TextField {...field("end")} label={t`End date (empty if ongoing)`} type="date" />
    </FieldRow>
  );
}

export function EducationFields(props: BackgroundProps): ReactNode {
  const { lists } = useSchool();
  return (
    <Entries {...props} most={MAX_BACKGROUND_ENTRIES} name="education" noun={t`Education`}>
      {(field) => (
        <>
          <TextField {...field("institution")} label={t`Institution`} />
          <FieldRow>
            <SelectField
              {...field("degreeLevel")}
              label={t`Degree level`}
              options={choiceOptions(offered(lists.degreeLevels, field("degreeLevel").defaultValue))}
            />
            <TextField {...field("degree")} label={t`Field of study`} />
          </FieldRow>
          <PeriodFields field={field} />
        </>
      )}
    </Entries>
  );
}

export function ExperienceFields(props: BackgroundProps): ReactNode {
  return (
    <Entries {...props} most={MAX_BACKGROUND_ENTRIES} name="experience" noun={t`Experience`}>
      {(field) => (
        <>
          <FieldRow>
            <TextField {...field("title")} label={t`Job title`} />
            <TextField {...field("company")} label={t`Company`} />
          </FieldRow>
          <PeriodFields field={field} />
          <Stack gap="xs">
            {upTo(MAX_ACCOMPLISHMENTS).map((line) => (
              <TextField
                key={line}
                {...field(`accomplishments[${line}]`)}
                label={t`Accomplishment ${line + 1} (optional)`}
                description={line === 0 && t`One plain sentence each, without special characters or a leading hyphen.`}
              />
            ))}
          </Stack>
        </>
      )}
    </Entries>
  );
}
