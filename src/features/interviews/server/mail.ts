import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import type { Side } from "~/features/interviews/labels";
import type { Notice } from "~/features/interviews/notices";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { formatInstant, zoneInWords } from "~/platform/time";
import { issueBookingLink } from "./booking-links";
import { placeOf } from "./calendar-event";
import type { Details, Panelist } from "./details";
import { tellCandidate, tellPanel } from "./post";

type Blocks = Letter["blocks"];

const candidateZoneOf = (details: Details): string => details.candidateZone ?? details.timeZone;

const timeIn = (instant: Date, zone: string): string =>
  zone === "UTC" ? formatInstant(instant, zone) : `${formatInstant(instant, zone)} (${zoneInWords(instant, zone)})`;

const quoted = (note: string | null | undefined): Blocks => (note ? [t`They write: “${note}”`] : []);

function whenAndWhere(scope: Scope, details: Details, zone: string): Blocks {
  if (!details.startsAt) return [];
  return [
    t`It is on ${timeIn(details.startsAt, zone)} and takes ${details.durationMinutes} minutes.`,
    { label: details.meetingUrl ? t`Meeting link` : t`Interview room`, url: placeOf(scope, details) },
  ];
}

async function bookingButton(scope: Scope, details: Details, label: string): Promise<Blocks[number]> {
  return { label, url: await issueBookingLink(scope, details) };
}

/** @english */
function listButton({ services }: Scope): Blocks[number] {
  return { label: "See your interviews", url: signInLink(services.config.publicUrl, "/scheduledinterviews") };
}

/** What both sides are told of a booked interview, each in their own zone and language. */
async function mailBoth(
  scope: Scope,
  details: Details,
  news: (counterpart: string) => [heading: string, text: string],
  enclosure?: "invitation",
): Promise<void> {
  const { company, interviewer } = details;
  const name = fullName(details.candidate);
  await tellCandidate(
    scope,
    details,
    async () => {
      const [heading, text] = news(t`${{ interviewer: interviewer.name }} of ${company}`);
      const button = await bookingButton(scope, details, t`Change the time or cancel`);
      return {
        subject: `${heading}: ${company}`,
        blocks: [text, ...whenAndWhere(scope, details, candidateZoneOf(details)), button],
      };
    },
    enclosure,
  );
  await tellPanel(
    scope,
    details,
    () => {
      const [heading, text] = news(name);
      return {
        subject: `${heading}: ${name}`,
        blocks: [text, ...whenAndWhere(scope, details, details.timeZone), listButton(scope)],
      };
    },
    enclosure,
  );
}

export async function mailInquiry(scope: Scope, details: Details): Promise<void> {
  const { candidate, interviewer, company, role, durationMinutes } = details;
  await tellCandidate(scope, details, async () => ({
    subject: t`${company} invites ${fullName(candidate)} to an interview`,
    blocks: [
      t`${interviewer.name} of ${company} would like to talk with you for ${durationMinutes} minutes about their ${role} role.`,
      await bookingButton(scope, details, t`Pick a time`),
    ],
  }));
}

export function mailHeldInquiry(scope: Scope, details: Details): Promise<void> {
  return mailStaff(scope, "hiring.manage", { candidateId: details.candidateId }, () => ({
    subject: `An inquiry from ${details.company} waits for approval`,
    blocks: [
      `${details.interviewer.name} would like to interview ${fullName(details.candidate)} for their ${details.role} role.`,
      { label: "Decide on it", url: signInLink(scope.services.config.publicUrl, `/interviews/${details.id}`) },
    ],
  }));
}

export function mailApproval(scope: Scope, details: Details): Promise<void> {
  const name = fullName(details.candidate);
  return tellPanel(scope, details, () => ({
    subject: `Inquiry approved: ${name}`,
    blocks: [`The school has passed your inquiry on, and ${name} will now pick a time.`, listButton(scope)],
  }));
}

function bookingNews({ sequence, role, company }: Details, by: Side, counterpart: string): string {
  const who = by === "school" ? t`the school` : company;
  if (sequence === 0)
    return by === "candidate"
      ? t`Your ${role} interview with ${counterpart} has been booked.`
      : t`Your ${role} interview with ${counterpart} has been booked by ${who}.`;
  return by === "candidate"
    ? t`Your ${role} interview with ${counterpart} has been moved.`
    : t`Your ${role} interview with ${counterpart} has been moved by ${who}.`;
}

const withInvitation = (news: string): string => `${news} ${t`The calendar invitation is attached.`}`;

export function mailBooking(scope: Scope, details: Details, by: Side): Promise<void> {
  return mailBoth(
    scope,
    details,
    (counterpart) => [
      details.sequence === 0 ? t`Interview booked` : t`Interview moved`,
      withInvitation(bookingNews(details, by, counterpart)),
    ],
    "invitation",
  );
}

export async function mailPanelChange(scope: Scope, details: Details, dropped: Panelist[]): Promise<void> {
  await mailBoth(
    scope,
    details,
    (counterpart) => [
      t`Interview updated`,
      withInvitation(t`The people or the place of your ${details.role} interview with ${counterpart} have changed.`),
    ],
    "invitation",
  );
  await tellPanel(
    scope,
    details,
    () => ({
      subject: `You are no longer in the interview with ${fullName(details.candidate)}`,
      blocks: ["It goes ahead without you."],
    }),
    "dropped",
    dropped,
  );
}

function endingForCandidate({ company, role, status, endedBy }: Details, when: string): string {
  const declined = status === "declined";
  if (endedBy === "candidate")
    return declined
      ? t`You have declined the ${role} interview with ${company}${when}.`
      : t`You have canceled the ${role} interview with ${company}${when}.`;
  if (endedBy === "employer") return t`${company} has canceled the ${role} interview${when}.`;
  return t`The school has canceled the ${role} interview with ${company}${when}.`;
}

export async function mailCancellation(scope: Scope, details: Details): Promise<void> {
  const { company, role, startsAt, endedBy, endNote, status } = details;
  const when = (zone: string): string => (startsAt ? ` ${t`on ${{ time: timeIn(startsAt, zone) }}`}` : "");
  await tellCandidate(
    scope,
    details,
    () => ({
      subject: status === "declined" ? t`Interview declined: ${company}` : t`Interview canceled: ${company}`,
      blocks: [
        endingForCandidate(details, when(candidateZoneOf(details))),
        ...(endedBy === "candidate" ? [] : quoted(endNote)),
      ],
    }),
    "invitation",
  );
  await tellPanel(
    scope,
    details,
    () => {
      const [name, verb] = [fullName(details.candidate), status === "declined" ? "declined" : "canceled"];
      const who = { candidate: name, employer: company, school: "The school" }[endedBy ?? "school"];
      const whom = endedBy === "employer" || endedBy === "school" ? ` with ${name}` : "";
      return {
        subject: `Interview ${verb}: ${name}`,
        blocks: [`${who} has ${verb} the ${role} interview${whom}${when(details.timeZone)}.`, ...quoted(endNote)],
      };
    },
    "invitation",
  );
}

/** `before` is the interview as it was, called off, so that a booked time leaves everybody's calendar. */
export async function mailNewOffer(scope: Scope, before: Details, note: string | undefined): Promise<void> {
  const { company, role, startsAt } = before;
  const off = (zone: string): Blocks => (startsAt ? [t`The interview on ${timeIn(startsAt, zone)} is off.`] : []);
  await tellCandidate(
    scope,
    before,
    async () => ({
      subject: t`New times for your interview with ${company}`,
      blocks: [
        ...off(candidateZoneOf(before)),
        t`${company} offers new times for your ${role} interview.`,
        ...quoted(note),
        await bookingButton(scope, before, t`Pick a time`),
      ],
    }),
    "invitation",
  );
  if (!startsAt) return;
  const name = fullName(before.candidate);
  await tellPanel(
    scope,
    before,
    () => ({
      subject: `Interview to be moved: ${name}`,
      blocks: [...off(before.timeZone), `${name} will pick a new time.`],
    }),
    "invitation",
  );
}

export async function mailNotice(scope: Scope, details: Details, kind: Notice["kind"]): Promise<void> {
  const { company, role } = details;
  const name = fullName(details.candidate);
  if (kind === "chase") {
    return tellCandidate(scope, details, async () => ({
      subject: t`${company} is waiting to hear from you`,
      blocks: [
        t`You have not yet picked a time for their ${role} interview. The last on offer is ${timeIn(details.lastSlotAt, candidateZoneOf(details))}. If it is not for you, you can decline on the same page.`,
        await bookingButton(scope, details, t`Pick a time`),
      ],
    }));
  }
  if (kind === "expiry") {
    return tellPanel(scope, details, () => ({
      subject: `Inquiry expired: ${name}`,
      blocks: [`${name} did not pick a time for the ${role} interview. You can offer new times.`, listButton(scope)],
    }));
  }
  return mailBoth(scope, details, (counterpart) => [
    t`Interview reminder`,
    kind === "day"
      ? t`Your ${role} interview with ${counterpart} starts within a day.`
      : t`Your ${role} interview with ${counterpart} starts within the hour.`,
  ]);
}
