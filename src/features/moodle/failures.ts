const NO_COURSE = "Moodle has no such course. Check the program's course ID.";

const NO_PERMISSION = "The token's user lacks a permission in Moodle. Test the connection to see which.";

const NEW_TOKEN = "Make a new one, with “Valid until” switched off.";

/** By Moodle's error code, or by one of our own for what Moodle has no code for. @english */
const FAILURES: Record<string, string> = {
  unreachable: "Moodle could not be reached. Check that it is running, and that MOODLE_URL is right.",
  timeout: "Moodle did not answer in time.",
  unavailable: "Moodle is down or overloaded.",
  sitemaintenance: "Moodle is in maintenance mode.",
  redirected: "MOODLE_URL redirects elsewhere. Set it to the address that Moodle uses for itself.",
  restoff: "Moodle refused the call. Switch on web services and the REST protocol.",
  unreadable: "The answer was not that of Moodle's web service. Check MOODLE_URL.",
  invalidtoken: `Moodle does not know MOODLE_TOKEN. It deletes a token that has expired. ${NEW_TOKEN}`,
  accessexception:
    "Moodle turned the token down. It has just expired, or its service is off, lacks a function or does not list its user. Test the connection to see which.",
  sitepolicynotagreed:
    "The token's user has not accepted Moodle's site policy. Log in to Moodle as that user once, and accept it.",
  usernotfullysetup: "The token's user has an unfinished profile. Fill in its required fields in Moodle.",
  forcepasswordchangenotice:
    "Moodle wants the token's user to change its password. Log in as that user once, and do so.",
  itemname:
    "Moodle failed to send the course's grades. It does so when a grade item's name has &, < or > in it. Rename the item.",
  nomail: "Moodle cannot send mail, so it enrolls nobody whom it would welcome. Mend its outgoing mail.",
  inwords: "Moodle refused the call, and gave no code. Its own log has the reason.",
  nopermissions: NO_PERMISSION,
  nopermissiontoviewgrades: NO_PERMISSION,
  requireloginerror:
    "The token's user may not enter the course. It needs moodle/course:view, and moodle/course:viewhiddencourses while the course is hidden.",
  notingroup: "The token's user may not see every group. It needs moodle/site:accessallgroups.",
  invalidrecord: NO_COURSE,
  invalidcourseid: NO_COURSE,
  wsnoinstance: "Manual enrollment is switched off in the Moodle course.",
  wsusercannotassign:
    "The token's user may not assign the student role. Check the role ID, and that its own role has moodle/role:assign and may assign that one.",
  useremailduplicate: "Another Moodle account already has the person's new address.",
  useremailinvalid: "Moodle does not accept the person's new address.",
  usernotupdatedadmin: "The account is a Moodle administrator's, which Foothold may not change.",
  useradminodelete: "The account is a Moodle administrator's, which Foothold may not delete.",
  hidden:
    "The token's user cannot see accounts in full. It needs moodle/user:viewdetails, moodle/user:viewalldetails and moodle/site:viewuseridentity, and “Show user identity” must include the email address.",
  refused: "Moodle refused the new account. The address may belong to one that the token's user cannot see.",
  ambiguous: "Several Moodle accounts have this address. Leave it on only one.",
  othername:
    "A Moodle account has this address under another name. Correct the address or the name, or have the person accept their invitation.",
  linked: "The Moodle account with this address belongs to another record. Merge the two if they are one person.",
  accountsuspended:
    "Their Moodle account is suspended, so they cannot log in. If that is not meant, activate it in Moodle.",
  stillenrolled:
    "They have left, but can still enter the course by another enrollment, such as their own. End it under Participants in Moodle.",
};

/** How the queue and our tables store a failure, apart from the codes of other services. */
export const failureCode = (reason: string): string => `moodle:${reason}`;

/** These say nothing about the person or the course, and pass once the connection is mended. */
export const OUTAGES: string[] = [
  ...["unreachable", "timeout", "unavailable", "sitemaintenance"],
  ...["redirected", "restoff", "unreadable", "invalidtoken"],
  ...["sitepolicynotagreed", "usernotfullysetup", "forcepasswordchangenotice"],
].map(failureCode);

/** No call failed, but somebody has to act in Moodle. Each pull looks again. */
export const NOTICES: string[] = ["accountsuspended", "stillenrolled"].map(failureCode);

/** @english */
export function explainFailure(code: string): string {
  const reason = code.replace(failureCode(""), "");
  return new Map(Object.entries(FAILURES)).get(reason) ?? `Moodle refused the call with the code “${reason}”.`;
}
