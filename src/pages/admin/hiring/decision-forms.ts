import type { AppLoadContext } from "react-router";
import {
  byCredential,
  confirmationInput,
  credentialInput,
  credentialRefusalInput,
} from "~/features/credentials/schemas";
import { claimConfirmationInput, claimDismissalInput } from "~/features/openings/search-schemas";
import type { Submit } from "~/ui/forms/submit-form";
import { withForm } from "~/ui/forms/submit-form";

export function credentialForms({ api: { credentials } }: AppLoadContext): Record<string, Submit> {
  return {
    addCredential: withForm(credentialInput, credentials.addCredential),
    confirmCredential: withForm(confirmationInput, credentials.confirmCredential),
    declineCredential: withForm(credentialRefusalInput, credentials.declineCredential),
    deleteCredential: withForm(byCredential, credentials.deleteCredential),
  };
}

export function claimForms({ api: { jobSearch } }: AppLoadContext): Record<string, Submit> {
  return {
    confirmClaim: withForm(claimConfirmationInput, jobSearch.confirmClaim),
    dismissClaim: withForm(claimDismissalInput, jobSearch.dismissClaim),
  };
}
