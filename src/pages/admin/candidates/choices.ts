import type { AppLoadContext } from "react-router";
import * as z from "zod";
import type { Organization } from "~/features/accounts/views";
import { bulkInput } from "~/features/records/schemas";
import type { Programme } from "~/features/school/schemas";
import { type Submit, withForm } from "~/ui/forms/submit-form";

export async function loadUniversities({ api }: AppLoadContext): Promise<Organization[]> {
  return (await api.accounts.listOrganizations()).items.filter(({ kind }) => kind === "university");
}

export interface FormChoices {
  programmes: Programme[];
  universities: Organization[];
}

export async function loadFormChoices(context: AppLoadContext): Promise<FormChoices> {
  return {
    programmes: (await context.api.training.listProgrammes({ withArchived: true })).items,
    universities: await loadUniversities(context),
  };
}

/** The form sends its ids as one field. */
export function bulkForm({ api }: AppLoadContext): Submit {
  return withForm(bulkInput.extend({ ids: z.string() }), ({ ids, ...input }) =>
    api.records.actOnCandidates({ ...input, ids: ids.split(",") }),
  );
}
