import { TASKS_COUNT } from "~/features/assessments/labels";
import { businessDays } from "~/features/school/labels";
import type { Letter } from "~/platform/server/mail/letter";
import type { Settings } from "~/platform/server/settings";

export function resumeLetter(school: string, { title, url }: { title: string; url: string }): Letter {
  return {
    subject: `Your assessment at ${school} has started`,
    blocks: [
      "Hello,",
      `The ${title} has been started with this address. Every answer is saved as it is given. ` +
        "If you have to stop, this link brings you back on any device.",
      { label: "Continue the assessment", url },
      "If somebody else started it, please tell us.",
      { label: "This was not me", url: `${url}?not-me` },
    ],
  };
}

interface Result {
  first: string;
  title: string;
  score: number;
  outOf: number;
  passMark: number;
  tasksCount: boolean;
  /** An earlier mail said otherwise. */
  corrected: boolean;
}

function scoreLine({ title, score, outOf, passMark, tasksCount, corrected }: Result): string {
  return `${corrected ? "We have reviewed your answers, and your result has changed. " : ""}You answered ${score} of ${outOf} questions correctly in the ${title}. The pass mark is ${passMark}.${tasksCount ? ` ${TASKS_COUNT}` : ""}`;
}

export function passedLetter(
  { schoolName: school, answerDays }: Pick<Settings, "schoolName" | "answerDays">,
  result: Result,
  { invitationUrl, applyUrl }: Record<"invitationUrl" | "applyUrl", string | undefined>,
): Letter {
  const invitation = invitationUrl
    ? [
        "Here is your invitation to a student account, where you can follow your progress.",
        { label: "Set your password", url: invitationUrl },
      ]
    : [];
  return {
    subject: `You passed the ${school} assessment${invitationUrl ? ": your invitation" : ""}`,
    blocks: [
      `Congratulations, ${result.first}.`,
      scoreLine(result),
      ...invitation,
      ...(applyUrl
        ? [
            "To be given a seat in a cohort, you also need to apply. It takes about ten minutes.",
            { label: "Apply now", url: applyUrl },
          ]
        : [`A team member will reach out within ${businessDays(answerDays.from)} about a seat in a cohort.`]),
    ],
  };
}

export function failedLetter(school: string, result: Result, retryFrom: string): Letter {
  return {
    subject: `Your ${school} assessment result`,
    blocks: [
      `Hello ${result.first},`,
      scoreLine(result),
      `That is not a pass this time. You are welcome to try again from ${retryFrom}, and we hope that you will.`,
    ],
  };
}

export function setAsideLetter(title: string, recordUrl: string): Letter {
  return {
    subject: "An assessment attempt was set aside",
    blocks: [
      `The owner of an address says that somebody else started the ${title} with it. ` +
        "The attempt no longer counts, and they can now take the assessment themselves.",
      { label: "Open their record", url: recordUrl },
    ],
  };
}

export function disputeLetter(title: string, result: string, reviewUrl: string): Letter {
  return {
    subject: "An assessment result is disputed",
    blocks: [
      `The owner of an address says that somebody else handed in the ${title} with it. ${result}`,
      "The result stands until you set it aside or uphold it.",
      { label: "Decide on it", url: reviewUrl },
    ],
  };
}

export function disputeSettledLetter(first: string, title: string, stands: boolean, retakeUrl?: string): Letter {
  const attempt = `${title} that was handed in with your address`;
  const outcome = stands
    ? `We have looked at the ${attempt}, and its result stands. If you disagree, please write to us.`
    : `The ${attempt} no longer counts.`;
  const retake = retakeUrl ? ["You can take it yourself now.", { label: "Take the assessment", url: retakeUrl }] : [];
  return { subject: "About the assessment that you reported", blocks: [`Hello ${first},`, outcome, ...retake] };
}

export function retakeLetter(school: string, first: string, url: string): Letter {
  return {
    subject: `You can take the ${school} assessment again`,
    blocks: [
      `Hello ${first},`,
      "We have given you a new attempt. Start it with this same address, whenever you are ready.",
      { label: "Take the assessment", url },
    ],
  };
}

export function wouldPassLetter(
  { title, outOf, passMark }: Pick<Result, "title" | "outOf" | "passMark">,
  before: number,
  now: number,
  reviewUrl: string,
): Letter {
  return {
    subject: "An assessment that failed would now pass",
    blocks: [
      `An earlier version of Foothold could not run a right program in an attempt at the ${title}. ` +
        `Marked again, the attempt has ${now} of ${outOf} in place of ${before}. The pass mark is ${passMark}.`,
      "The fail stands, and the person has been told nothing, until you apply the new result.",
      { label: "Look at the attempt", url: reviewUrl },
    ],
  };
}
