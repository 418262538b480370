/** Where an action's code does not read well by itself. */
const ACTION_LABELS: Record<string, string> = {
  "candidate.viewed": "Profile opened",
  "resume.read": "Resume opened",
  "progress.viewed": "Progress seen by a university",
  "session.started": "Signed in",
  "user.active_set": "Account deactivated or reactivated",
  "organization.decided": "Organization approved or refused",
  "candidate.told_apart": "Candidates marked as different people",
  "fee.named": "Fee changed",
  "payment_instructions.changed": "Payment instructions changed",
};

const SPELLINGS: [RegExp, string][] = [
  [/\benrolment/, "enrollment"],
  [/\bprogramme/, "program"],
  [/\bcancelled/, "canceled"],
  [/\btwo step/, "two-step sign-in"],
  [/\bapi\b/, "API"],
  [/\bself identification/, "self-identification"],
];

/** Actions are named "thing.what_happened", so a new one has a label without being listed. */
export function actionLabel(action: string): string {
  const words = SPELLINGS.reduce((text, [code, word]) => text.replace(code, word), action.replace(/[._]/g, " "));
  return ACTION_LABELS[action] ?? words.charAt(0).toUpperCase() + words.slice(1);
}
