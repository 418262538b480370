import type { CaseState } from "~/features/admissions/labels";
import type { RecordTab } from "~/features/candidates/paths";
import { recordPath } from "~/features/candidates/paths";
import type { Stage } from "~/features/candidates/stages";
import type { Permission } from "~/platform/permissions";
import { formatDate } from "~/platform/time";

export const TAB_NEEDS: Record<RecordTab, Permission[]> = {
  profile: ["people.read"],
  admissions: ["admissions.read"],
  training: ["people.read"],
  coaching: ["notes.coaching"],
  hiring: ["hiring.read"],
  payments: ["payments.read"],
  privacy: ["privacy.manage", "people.edit"],
};

/** As far as the reader may know it. */
export interface Situation {
  id: string;
  stage: Stage;
  today: string;
  /** In their current programme. */
  case?: { id: string; state: CaseState } | undefined;
  seat?: { startsOn: string; endsOn: string } | undefined;
  behind: boolean;
  refundUndecided: boolean;
  /** Employers would see them if they were listed. */
  consents: boolean;
}

export interface Step {
  text: string;
  /** The school has to act, and can with this permission. */
  action?: { label: string; to: string; needs: Permission };
}

const WAITS: Partial<Record<CaseState, string>> = {
  unassessed: "They have applied. The assessment is theirs to take.",
  unapplied: "They have passed. The application is theirs to send.",
  reserved: "They are on a reserve list, and get the next free seat in their turn.",
  failed: "They did not pass the assessment.",
  stopped: "A rule of eligibility has stopped their application.",
};

const DECISIONS: Partial<Record<CaseState, [text: string, label: string]>> = {
  ready: ["Their application is ready for a decision.", "Decide"],
  held: ["Their application is on hold.", "Decide"],
  in_step: ["They are going through the steps of admission.", "See their steps"],
  scoring: ["Their coding tasks wait for a score.", "Score them"],
};

function beforeAdmission({ stage, case: standing }: Situation): Step {
  const [text, label] = (standing && DECISIONS[standing.state]) ?? [];
  if (standing && text && label)
    return {
      text,
      action: {
        label,
        to: `/admin/admissions?state=${standing.state}&case=${standing.id}`,
        needs: "admissions.decide",
      },
    };
  return {
    text:
      (standing && WAITS[standing.state]) ??
      (stage === "new" ? "They have not applied yet." : "They are with admissions."),
  };
}

function inTraining({ id, seat, today, behind }: Situation): Step {
  if (!seat) return { text: "They are in training." };
  const to = recordPath(id, "training");
  if (seat.startsOn > today) return { text: `Their cohort begins on ${formatDate(seat.startsOn)}.` };
  if (seat.endsOn < today)
    return {
      text: "Their cohort is over, and they are still enrolled.",
      action: { label: "Record how it ended", to, needs: "seats.manage" },
    };
  if (behind)
    return {
      text: "They are falling behind. Check in with them.",
      action: { label: "See their grades", to, needs: "cohorts.read" },
    };
  return { text: `They are in training until ${formatDate(seat.endsOn)}.` };
}

export function nextStep(situation: Situation): Step {
  const { id, stage } = situation;
  const toTab = (label: string, tab: RecordTab, needs: Permission): Step["action"] => ({
    label,
    to: recordPath(id, tab),
    needs,
  });
  const hiring = toTab("See their hiring", "hiring", "hiring.read");
  if (situation.refundUndecided)
    return {
      text: "They withdrew, and their refund is undecided.",
      action: toTab("Decide on the refund", "training", "payments.manage"),
    };
  switch (stage) {
    case "new":
    case "applied":
    case "assessed":
      return beforeAdmission(situation);
    case "admitted":
      return {
        text: "They are admitted, and have no seat yet.",
        action: toTab("Give a seat", "training", "admissions.decide"),
      };
    case "enrolled":
      return inTraining(situation);
    case "deferred":
      return {
        text: "They have deferred, and need a later cohort.",
        action: toTab("Give a new seat", "training", "seats.manage"),
      };
    case "graduated":
      return {
        text: "They have graduated, and employers do not see them yet.",
        action: toTab("List them", "hiring", "hiring.manage"),
      };
    case "available":
      return situation.consents
        ? {
            text: "Employers can find them.",
            action: { label: "Arrange an interview", to: `/admin/interviews/new/${id}`, needs: "hiring.manage" },
          }
        : { text: "They are listed, but employers see them only once they consent and confirm their address." };
    case "interviewed":
      return { text: "They are interviewing.", action: hiring };
    case "accepted":
      return { text: "An employer has accepted them. The offer is that employer's to make.", action: hiring };
    case "offered":
      return { text: "They have an offer to answer.", action: hiring };
    case "hired":
      return { text: "They are hired. Follow-ups keep their outcome up to date.", action: hiring };
    case "not_completed":
    case "rejected":
    case "withdrew":
      return { text: "Nothing is waiting." };
  }
}
