import { eq } from "drizzle-orm";
import { anyRows } from "~/platform/server/database/any-rows";
import { compactRowChanges } from "~/platform/server/database/row-changes";
import type { Feature } from "~/platform/server/feature";
import { sweepIncoming } from "~/platform/server/files/incoming";
import { discardOrphanJob } from "~/platform/server/files/stored-files";
import { housekeepingJob } from "~/platform/server/jobs/housekeeping";
import { sweepLinks } from "~/platform/server/links";
import { listMailbox } from "~/platform/server/mail/mailbox";
import { deliverBulkMailJob, deliverMailJob, sweepTracelessMail } from "~/platform/server/mail/outbox";
import { sweepRateLimits } from "~/platform/server/rate-limit";
import { sweepSessions } from "./actor";
import { cancelAddressChange, confirmAddressChange, getAddressChange } from "./address-changes";
import { issueApiKey, listApiKeys, revokeApiKey, revokeKeysOf } from "./api-keys";
import { listColleagues, setRoles } from "./appointments";
import { getUnfinishedWork, setActive } from "./deactivation";
import { listDemoAccounts } from "./demo-accounts";
import { endGrantOf, grantAnswers, listGrants, revokeAnswers } from "./grants";
import { acceptInvitation, getInvitation, resendInvitation } from "./invitations";
import { addPartner, exportPartners, exportTeam, inviteTeamMember, listPartners, listTeam } from "./members";
import { decideOnOrganization, listOrganizations, listWaitingOrganizations } from "./organizations";
import { downloadUserPhoto, editAccount, getAccount, setRowsPerPage } from "./own-account";
import { changePassword, getPasswordReset, requestPasswordReset, resetPassword } from "./password-changes";
import { PLATFORM_RULES } from "./platform-rules";
import { providerCheck } from "./provider";
import {
  connectProvider,
  disconnectProvider,
  finishProviderSignIn,
  giveProviderCode,
  startProviderSignIn,
} from "./provider-sign-in";
import { activateRegistration, getRegistration, register, sweepRegistrations } from "./registrations";
import { deleteRole, listRoles, saveRole } from "./roles";
import { getIdleState, getSession, reportActivity, signIn, signOut } from "./sessions";
import { checkSetupLink, completeSetup } from "./setup";
import { ACCOUNT_RULES } from "./table-rules";
import { organizations } from "./tables";
import {
  disableTwoStep,
  enableTwoStep,
  renewRecoveryCodes,
  resetTwoStep,
  setTwoStepPolicy,
  startTwoStepSetup,
} from "./two-step";
import { untieWorkAccount } from "./users";

export const accountsFeature = {
  procedures: {
    school: { listMailbox },
    accounts: {
      setActive,
      getUnfinishedWork,
      getInvitation,
      acceptInvitation,
      resendInvitation,
      addPartner,
      listPartners,
      exportPartners,
      listTeam,
      exportTeam,
      inviteTeamMember,
      listOrganizations,
      listWaitingOrganizations,
      decideOnOrganization,
      register,
      getRegistration,
      activateRegistration,
      checkSetupLink,
      completeSetup,
    },
    ownAccount: {
      getAddressChange,
      confirmAddressChange,
      cancelAddressChange,
      getAccount,
      editAccount,
      setRowsPerPage,
      downloadUserPhoto,
      connectProvider,
      disconnectProvider,
    },
    passwords: { requestPasswordReset, getPasswordReset, resetPassword, changePassword },
    twoStep: { startTwoStepSetup, enableTwoStep, renewRecoveryCodes, disableTwoStep, resetTwoStep, setTwoStepPolicy },
    selfIdentification: { listGrants, grantAnswers, revokeAnswers },
    staff: { listRoles, saveRole, deleteRole, setRoles, listColleagues },
    apiKeys: { listApiKeys, issueApiKey, revokeApiKey },
    auth: {
      listDemoAccounts,
      signIn,
      signOut,
      getSession,
      getIdleState,
      reportActivity,
      startProviderSignIn,
      finishProviderSignIn,
      giveProviderCode,
    },
  },
  checks: [providerCheck],
  jobs: [deliverMailJob, deliverBulkMailJob, discardOrphanJob, housekeepingJob],
  chores: [
    sweepRateLimits,
    sweepLinks,
    sweepTracelessMail,
    sweepSessions,
    sweepRegistrations,
    sweepIncoming,
    compactRowChanges,
  ],
  on: {
    async accountDeactivated(scope, event) {
      await revokeKeysOf(scope, event);
      await endGrantOf(scope, event);
      await untieWorkAccount(scope, event);
    },
  },
  parts: { universities: ({ db }) => anyRows(db, [organizations, eq(organizations.kind, "university")]) },
  tables: [...ACCOUNT_RULES, ...PLATFORM_RULES],
} satisfies Feature;
