import { issueApiKey, listApiKeys, revokeApiKey } from "~/features/accounts/server/api-keys";

export const apiKeysRouter = { apiKeys: { listApiKeys, issueApiKey, revokeApiKey } };
