import type { ReactNode } from "react";
import type { Placement } from "~/features/placements/job-schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";

export function PayField({ cents }: { cents?: number | null | undefined }): ReactNode {
  return (
    <TextField
      name="yearlyPay"
      label="Yearly base pay (optional)"
      description="In whole dollars before tax, without bonus or equity."
      inputMode="numeric"
      leftSection="$"
      autoComplete="off"
      defaultValue={cents ? Math.round(cents / 100) : undefined}
    />
  );
}

/** The same questions for an admin and for a graduate. */
export function JobFields({ job }: { job?: Placement | undefined }): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="employerName" label="Employer" defaultValue={job?.employerName ?? undefined} />
        <TextField name="role" label="Job title" defaultValue={job?.role} />
      </FieldRow>
      <FieldRow>
        <SelectField
          name="employmentType"
          label="Employment type"
          options={optionsOf(EMPLOYMENT_TYPES)}
          defaultValue={job?.employmentType}
        />
        <TextField name="startsOn" type="date" label="Start date" defaultValue={job?.startsOn} />
      </FieldRow>
      <SelectField
        name="inField"
        label="Is it in the field?"
        description="Yes if the job needs the skills that the program teaches."
        options={optionsOf({ yes: "Yes", no: "No" })}
        defaultValue={job && (job.inField ? "yes" : "no")}
      />
      <PayField cents={job?.yearlyPayCents} />
    </>
  );
}
