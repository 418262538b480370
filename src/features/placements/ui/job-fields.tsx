import type { ReactNode } from "react";
import type { Placement } from "~/features/placements/job-schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { t } from "~/platform/macros";
import { FieldRow } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { PayFields } from "./pay-fields";

/** The same questions for an admin and for a graduate. */
export function JobFields({ job }: { job?: Partial<Placement> | undefined }): ReactNode {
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
        defaultValue={job?.inField === undefined ? undefined : job.inField ? "yes" : "no"}
      />
      <PayFields pay={job} />
    </>
  );
}
