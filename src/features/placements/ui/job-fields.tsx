import type { ReactNode } from "react";
import type { Placement } from "~/features/placements/job-schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { t } from "~/platform/macros";
import { symbolOf } from "~/platform/money";
import { withoutMarks } from "~/platform/sheet-values";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { useSchool } from "~/ui/school";

interface PayFieldProps {
  cents?: number | null | undefined;
  label?: string;
  description?: string;
}

/** It takes the school's own currency sign off as it is typed, so that any other is refused. */
export function PayField({
  cents,
  label = t`Yearly base pay (optional)`,
  description = t`A whole amount before tax, without bonus or equity.`,
}: PayFieldProps): ReactNode {
  const { currency } = useSchool();
  const symbol = symbolOf(currency);
  return (
    <TextField
      name="yearlyPay"
      label={label}
      description={description}
      inputMode="numeric"
      leftSection={symbol}
      leftSectionWidth={`${1.5 + 0.7 * symbol.length}rem`}
      autoComplete="off"
      defaultValue={cents ? Math.round(cents / 100) : undefined}
      onChange={({ target }) => {
        const bare = withoutMarks(target.value, currency);
        if (bare !== target.value) target.value = bare;
      }}
    />
  );
}

/** The same questions for an admin and for a graduate. */
export function JobFields({ job }: { job?: Placement | undefined }): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="employerName" label={t`Employer`} defaultValue={job?.employerName ?? undefined} />
        <TextField name="role" label={t`Job title`} defaultValue={job?.role} />
      </FieldRow>
      <FieldRow>
        <SelectField
          name="employmentType"
          label={t`Employment type`}
          options={optionsOf(EMPLOYMENT_TYPES)}
          defaultValue={job?.employmentType}
        />
        <TextField name="startsOn" type="date" label={t`Start date`} defaultValue={job?.startsOn} />
      </FieldRow>
      <SelectField
        name="inField"
        label={t`Is it in the field?`}
        description={t`Yes if the job needs the skills that the program teaches.`}
        options={optionsOf({ yes: t`Yes`, no: t`No` })}
        defaultValue={job && (job.inField ? "yes" : "no")}
      />
      <PayField cents={job?.yearlyPayCents} />
    </>
  );
}
