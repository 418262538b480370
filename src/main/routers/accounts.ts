import {
  cancelAddressChange,
  confirmAddressChange,
  getAddressChange,
} from "~/features/accounts/server/address-changes";
import { setActive } from "~/features/accounts/server/deactivation";
import { acceptInvitation, getInvitation, resendInvitation } from "~/features/accounts/server/invitations";
import {
  addPartner,
  exportPartners,
  exportTeam,
  inviteTeamMember,
  listPartners,
  listTeam,
} from "~/features/accounts/server/members";
import {
  decideOnOrganization,
  listOrganizations,
  listWaitingOrganizations,
} from "~/features/accounts/server/organizations";
import { downloadUserPhoto, editAccount, getAccount } from "~/features/accounts/server/own-account";
import {
  changePassword,
  getPasswordReset,
  requestPasswordReset,
  resetPassword,
} from "~/features/accounts/server/password-changes";
import { activateRegistration, getRegistration, register } from "~/features/accounts/server/registrations";
import { checkSetupLink, completeSetup } from "~/features/accounts/server/setup";
import {
  disableTwoStep,
  enableTwoStep,
  renewRecoveryCodes,
  resetTwoStep,
  setTwoStepPolicy,
  startTwoStepSetup,
} from "~/features/accounts/server/two-step";
import { listAuditLog } from "~/features/privacy/server/audit-log";
import { listMailbox } from "~/platform/server/mail/mailbox";
import { getSchool } from "~/platform/server/school";

export const accountsRouter = {
  school: { getSchool, listMailbox, listAuditLog },
  accounts: {
    setActive,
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
    downloadUserPhoto,
  },
  passwords: { requestPasswordReset, getPasswordReset, resetPassword, changePassword },
  twoStep: { startTwoStepSetup, enableTwoStep, renewRecoveryCodes, disableTwoStep, resetTwoStep, setTwoStepPolicy },
};
