import { TASKS_COUNT } from "~/features/assessments/labels";
import { businessDays } from "~/features/school/labels";
import { t } from "~/platform/macros";
import type { Letter } from "~/platform/server/mail/letter";
import type { Settings } from "~/platform/server/settings";
import { say, written } from "~/platform/words";

export function resumeLetter(school: string, { title, url }: { title: string; url: string }): Letter {
  return {
    subject: t`Your assessment at ${school} has started`,
    blocks: [
      t`Hello,`,
      t`The ${written(title)} has been started with this address. Every answer is saved as it is given. If you have to stop, this link brings you back on any device.`,
      { label: t`Continue the assessment`, url },
      t`If somebody else started it, please tell us.`,
      { label: t`This was not me`, url: `${url}?not-me` },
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
  return [
    corrected && t`We have reviewed your answers, and your result has changed.`,
    t`You answered ${score} of ${outOf} questions correctly in the ${written(title)}. The pass mark is ${passMark}.`,
    tasksCount && say(TASKS_COUNT),
  ]
    .filter(Boolean)
    .join(" ");
}

export function passedLetter(
  { schoolName: school, answerDays }: Pick<Settings, "schoolName" | "answerDays">,
  result: Result,
  { invitationUrl, applyUrl }: Record<"invitationUrl" | "applyUrl", string | undefined>,
): Letter {
  const invitation = invitationUrl
    ? [
        t`Here is your invitation to a student account, where you can follow your progress.`,
        { label: t`Set your password`, url: invitationUrl },
      ]
    : [];
  return {
    subject: invitationUrl
      ? t`You passed the ${school} assessment: your invitation`
      : t`You passed the ${school} assessment`,
    blocks: [
      t`Congratulations, ${result.first}.`,
      scoreLine(result),
      ...invitation,
      ...(applyUrl
        ? [
            t`To be given a seat in a cohort, you also need to apply. It takes about ten minutes.`,
            { label: t`Apply now`, url: applyUrl },
          ]
        : [t`A team member will reach out within ${businessDays(answerDays.from)} about a seat in a cohort.`]),
    ],
  };
}

export function failedLetter(school: string, result: Result, retryFrom: string): Letter {
  return {
    subject: t`Your ${school} assessment result`,
    blocks: [
      t`Hello ${{ first: result.first }},`,
      scoreLine(result),
      t`That is not a pass this time. You are welcome to try again from ${retryFrom}, and we hope that you will.`,
    ],
  };
}

/** @english */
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

/** @english */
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
  const outcome = stands
    ? t`We have looked at the ${written(title)} that was handed in with your address, and its result stands. If you disagree, please write to us.`
    : t`The ${written(title)} that was handed in with your address no longer counts.`;
  const retake = retakeUrl ? [t`You can take it yourself now.`, { label: t`Take the assessment`, url: retakeUrl }] : [];
  return { subject: t`About the assessment that you reported`, blocks: [t`Hello ${first},`, outcome, ...retake] };
}

export function retakeLetter(school: string, first: string, url: string): Letter {
  return {
    subject: t`You can take the ${school} assessment again`,
    blocks: [
      t`Hello ${first},`,
      t`We have given you a new attempt. Start it with this same address, whenever you are ready.`,
      { label: t`Take the assessment`, url },
    ],
  };
}

/** @english */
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
