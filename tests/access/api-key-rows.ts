import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { admin, adminOnly, type Row } from "./cast";

const request = { name: "Matrix", currentPassword: DEMO_PASSWORD };

export const API_KEY_ROWS: Record<string, Row> = {
  "apiKeys.listApiKeys": adminOnly(),
  "apiKeys.issueApiKey": adminOnly(() => request),
  "apiKeys.revokeApiKey": adminOnly(async () => ({ id: (await admin.ok("POST", "api-keys", request)).id })),
};
