import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { formOf, PASSWORD, passwordPair, registrationRequest, sidewaysPhoto } from "~tests/support/samples";
import {
  APPROVED,
  admin,
  adminOnly,
  anyone,
  type Caller,
  callers,
  EMPLOYERS,
  EVERYONE,
  employer,
  fresh,
  OTHER_EMPLOYERS,
  type Row,
  SIGNED_IN,
  STAFF,
  school,
} from "./cast";

const invited = await employer.ok("POST", "team", { first: "In", last: "Vited", email: fresh(), role: "hr" });
const { user: manager } = await employer.ok("GET", "/api/auth/session");
const { user: hr } = await callers.hr.ok("GET", "/api/auth/session");
const [waiting] = await school.sql("select id from organizations where name = 'Wrenfield Robotics'");
await employer.ok(
  "PUT",
  "account",
  formOf({
    first: manager.first,
    last: manager.last,
    email: manager.email,
    photo: new File([await sidewaysPhoto()], "me.jpg"),
  }),
);

const passwordOf = (caller: Caller) =>
  caller in DEMO_ACCOUNTS || caller === "otherEmployer" ? DEMO_PASSWORD : PASSWORD;
const proof = (caller: Caller) => ({ currentPassword: passwordOf(caller) });
const person = () => ({ first: "A", last: "B", email: fresh() });

/** A real token, of another kind. */
const token = await school.token(invited.email, "invitation");
const linkOnly = (more = {}): Row => ({ allowed: [], hidden: EVERYONE, input: () => ({ token, ...more }) });
const colleagueOnly = (input: Row["input"]): Row => ({
  allowed: ["admin", "employer"],
  hidden: OTHER_EMPLOYERS,
  input,
});

export const ACCOUNT_ROWS: Record<string, Row> = {
  "auth.listDemoAccounts": { allowed: EVERYONE },
  "auth.signIn": { ...anyone(() => ({ email: "other.student@example.com", password: PASSWORD })), onCopy: true },
  // This school has no provider, so whoever gets past the guard is told that.
  "auth.startProviderSignIn": { ...anyone(), answer: 404 },
  "auth.finishProviderSignIn": { ...anyone(() => ({ query: "" })), answer: 410 },
  "auth.giveProviderCode": { ...anyone(() => ({ code: "1" })), answer: 410 },
  "ownAccount.connectProvider": {
    allowed: STAFF,
    input: () => ({ currentPassword: "Wrong" }),
    answer: 400,
  },
  "ownAccount.disconnectProvider": {
    allowed: STAFF,
    input: () => ({ currentPassword: "Wrong" }),
    answer: 400,
  },
  "auth.getSession": anyone(),
  "auth.getIdleState": anyone(),
  "auth.reportActivity": anyone(),
  "school.getSchool": anyone(),
  "school.listMailbox": adminOnly(),
  "school.listAuditLog": adminOnly(),
  "accounts.checkSetupLink": linkOnly(),
  "accounts.completeSetup": linkOnly({ schoolName: "Mine", timeZone: "UTC", ...person(), ...passwordPair() }),
  "accounts.getInvitation": anyone(() => ({ token })),
  "accounts.acceptInvitation": linkOnly({ token: "unknown", ...passwordPair() }),
  "accounts.resendInvitation": {
    allowed: ["admin", "employer", "partnerships"],
    // These may invite students again, and nobody else.
    hidden: [...OTHER_EMPLOYERS, "admissions", "coach", "otherCampus"],
    input: () => ({ id: invited.userId }),
  },
  "accounts.setActive": colleagueOnly(() => ({ id: hr.id, active: true })),
  "accounts.getUnfinishedWork": colleagueOnly(() => ({ id: hr.id })),
  "accounts.register": anyone(() => registrationRequest(fresh())),
  "accounts.getRegistration": linkOnly(),
  "accounts.activateRegistration": linkOnly(passwordPair()),
  "accounts.addPartner": adminOnly(() => ({ ...person(), role: "employer", organizationName: "C" })),
  "accounts.listPartners": adminOnly(),
  "accounts.listTeam": { allowed: ["admin", ...EMPLOYERS] },
  "accounts.inviteTeamMember": {
    allowed: ["admin", ...APPROVED],
    input: (caller) => ({ ...person(), role: caller === "admin" ? "admin" : "hr" }),
  },
  "accounts.listOrganizations": adminOnly(),
  "accounts.listWaitingOrganizations": adminOnly(),
  "accounts.decideOnOrganization": adminOnly(() => ({ id: waiting.id, approved: true })),
  "ownAccount.getAccount": { allowed: SIGNED_IN },
  "ownAccount.downloadUserPhoto": {
    allowed: ["admin", "employer", "hr", "coach", "partnerships", "viewer", "otherCampus"],
    hidden: SIGNED_IN,
    input: () => ({ id: manager.id }),
  },
  "ownAccount.editAccount": {
    allowed: SIGNED_IN,
    input: async (caller) => ({
      ...person(),
      email: (await callers[caller].ok("GET", "/api/auth/session")).user?.email,
    }),
  },
  "ownAccount.getAddressChange": linkOnly(),
  "ownAccount.confirmAddressChange": linkOnly(),
  "ownAccount.cancelAddressChange": { allowed: SIGNED_IN },
  "passwords.requestPasswordReset": anyone(person),
  "passwords.getPasswordReset": linkOnly(),
  "passwords.resetPassword": linkOnly(passwordPair()),
  "passwords.changePassword": {
    allowed: SIGNED_IN,
    input: (caller) => ({ ...proof(caller), ...passwordPair(passwordOf(caller)) }),
  },
  "twoStep.startTwoStepSetup": { allowed: SIGNED_IN, input: proof },
  "twoStep.enableTwoStep": { allowed: SIGNED_IN, answer: 400, input: () => ({ code: "wrong" }) },
  "twoStep.renewRecoveryCodes": { allowed: SIGNED_IN, answer: 409, input: proof },
  "twoStep.disableTwoStep": { allowed: SIGNED_IN, input: proof },
  "twoStep.resetTwoStep": {
    allowed: ["admin"],
    hidden: ["partnerships", "otherCampus"],
    input: async () => ({
      id: (await admin.ok("POST", "team", { first: "Lost", last: "Phone", email: fresh(), role: "instructor" })).userId,
    }),
  },
  "selfIdentification.listGrants": adminOnly(),
  "selfIdentification.revokeAnswers": adminOnly(() => ({ userId: invited.userId })),
  "selfIdentification.grantAnswers": adminOnly(async () => {
    const userId = (await admin.ok("GET", "/api/auth/session")).user.id;
    await admin.ok("DELETE", `self-identification-grants/${userId}`);
    return { userId, reason: "A report" };
  }),
  "selfIdentification.getAnswers": adminOnly(async () => {
    await school.sql(
      "insert into self_identification_grants (user_id, reason) select id, 'A report' from users where email = 'admin@example.com' on conflict do nothing",
    );
    return { id: (await school.recordOf("student@example.com")).id };
  }),
  "twoStep.setTwoStepPolicy": adminOnly(() => ({ required: false })),
};
