import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
export const CREDENTIAL_STATES = worded({
  waiting: msg`Waiting to be confirmed`,
  confirmed: msg`Confirmed`,
  expired: msg`Expired`,
  declined: msg`Not accepted`,
});

export type CredentialState = keyof typeof CREDENTIAL_STATES;

export const CREDENTIALS_PAGE = "/admin/credentials";

export const OWN_CERTIFICATES_PAGE = "/student_certificates";
