import type { Feature } from "~/platform/server/feature";
import {
  addCredential,
  confirmCredential,
  declineCredential,
  deleteCredential,
  downloadProof,
  exportCredentials,
  listCredentials,
} from "./credentials";
import { CREDENTIAL_RULES } from "./table-rules";
export const credentialsFeature = {
  procedures: {
    credentials: {
      listCredentials,
      exportCredentials,
      addCredential,
      confirmCredential,
      declineCredential,
      deleteCredential,
      downloadProof,
    },
  },
  tables: CREDENTIAL_RULES,
} satisfies Feature;
