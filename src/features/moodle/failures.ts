const NO_COURSE = "Moodle has no such course. Check the program's course ID.";

const NO_PERMISSION = "The token's user lacks a permission in Moodle. Test the connection to see which.";

/** By Moodle's error code, or by one of our own for what Moodle has no code for. */
const FAILURES: Record<string, string> = {
  unreachable: "Moodle could not be reached. Check that it is running, and that MOODLE_URL is right.",
  timeout: "Moodle did not answer in time.",
  unavailable: "Moodle is down or overloaded.",
  sitemaintenance: "Moodle is in maintenance mode.",
  redirected: "MOODLE_URL redirects elsewhere. Set it to the address that Moodle uses for itself.",
  restoff: "Moodle refused the call. Switch on web services and the REST protocol.",
  unreadable: "The answer was not that of Moodle's web service. Check MOODLE_URL.",
  invalidtoken: "Moodle does not accept MOODLE_TOKEN.",
  accessexception: "The token has expired, or its service lacks a function. Test the connection to see which.",
  nopermissions: NO_PERMISSION,
  nopermissiontoviewgrades: NO_PERMISSION,
  requireloginerror: "The token's user may not enter the course. It needs moodle/course:view.",
  notingroup: "The token's user may not see every group. It needs moodle/site:accessallgroups.",
  invalidrecord: NO_COURSE,
  invalidcourseid: NO_COURSE,
  wsnoinstance: "Manual enrollment is switched off in the Moodle course.",
  wsusercannotassign: "The token's user may not assign the student role. Check the role ID and what it may assign.",
  useremailduplicate: "Another Moodle account already has the person's new address.",
  useremailinvalid: "Moodle does not accept the person's new address.",
  usernotupdatedadmin: "The account is a Moodle administrator's, which Foothold may not change.",
  useradminodelete: "The account is a Moodle administrator's, which Foothold may not delete.",
  hidden:
    "The token's user cannot see accounts in full. It needs moodle/user:viewdetails, moodle/user:viewalldetails and moodle/course:useremail.",
  refused:
    "Moodle refused the new account. The address may belong to one that the token's user cannot see, or that spells it with capitals.",
  ambiguous: "Several Moodle accounts have this address. Leave it on only one.",
  othername:
    "A Moodle account has this address under another name. Correct the address or the name, or have the person accept their invitation.",
  linked: "The Moodle account with this address belongs to another record. Merge the two if they are one person.",
};

/** How the queue and our tables store a failure, apart from the codes of other services. */
export const failureCode = (reason: string): string => `moodle:${reason}`;

/** These say nothing about the person or the course, and pass once the connection is mended. */
export const OUTAGES: string[] = [
  ...["unreachable", "timeout", "unavailable", "sitemaintenance"],
  ...["redirected", "restoff", "unreadable", "invalidtoken"],
].map(failureCode);

export function explainFailure(code: string): string {
  const reason = code.replace(failureCode(""), "");
  return new Map(Object.entries(FAILURES)).get(reason) ?? `Moodle refused the call with the code “${reason}”.`;
}
