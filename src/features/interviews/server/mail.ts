import { signInLink } from "~/features/accounts/landing";
import { mailStaff } from "~/features/accounts/server/staff";
import type { Side } from "~/features/interviews/labels";
import type { Notice } from "~/features/interviews/notices";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { formatInstant, zoneLabel } from "~/platform/time";
import { issueBookingLink } from "./booking-links";
import { placeOf } from "./calendar-event";
import type { Details, Panelist } from "./details";
import { tellCandidate, tellPanel } from "./post";

type Blocks = Letter["blocks"];

const candidateZoneOf = (details: Details): string => details.candidateZone ?? details.timeZone;

const timeIn = (instant: Date, zone: string): string => `${formatInstant(instant, zone)} (${zoneLabel(zone)})`;

const quoted = (note: string | null | undefined): Blocks => (note ? [`They write: “${note}”`] : []);

function whenAndWhere(scope: Scope, details: Details, zone: string): Blocks {
  if (!details.startsAt) return [];
  return [
    `It is on ${timeIn(details.startsAt, zone)} and takes ${details.durationMinutes} minutes.`,
    { label: details.meetingUrl ? "Meeting link" : "Interview room", url: placeOf(scope, details) },
  ];
}

async function bookingButton(scope: Scope, details: Details, label: string): Promise<Blocks[number]> {
  return { label, url: await issueBookingLink(scope, details) };
}

function listButton({ services }: Scope): Blocks[number] {
  return { label: "See your interviews", url: signInLink(services.config.publicUrl, "/scheduledinterviews") };
}

function nameOf(side: Side, details: Details): string {
  return { candidate: fullName(details.candidate), employer: details.company, school: "The school" }[side];
}

/** What both sides are told of a booked interview, each in their own zone. */
async function mailBoth(
  scope: Scope,
  details: Details,
  heading: string,
  news: (counterpart: string) => string,
  enclosure?: "invitation",
): Promise<void> {
  const { company, interviewer } = details;
  const name = fullName(details.candidate);
  const forCandidate = [
    news(`${interviewer.name} of ${company}`),
    ...whenAndWhere(scope, details, candidateZoneOf(details)),
    await bookingButton(scope, details, "Change the time or cancel"),
  ];
  await tellCandidate(scope, details, { subject: `${heading}: ${company}`, blocks: forCandidate }, enclosure);
  const forPanel = [news(name), ...whenAndWhere(scope, details, details.timeZone), listButton(scope)];
  await tellPanel(scope, details, { subject: `${heading}: ${name}`, blocks: forPanel }, enclosure);
}

export async function mailInquiry(scope: Scope, details: Details): Promise<void> {
  const { candidate, interviewer, company, role, durationMinutes } = details;
  await tellCandidate(scope, details, {
    subject: `${company} invites ${fullName(candidate)} to an interview`,
    blocks: [
      `${interviewer.name} of ${company} would like to talk with you for ${durationMinutes} minutes about their ${role} role.`,
      await bookingButton(scope, details, "Pick a time"),
    ],
  });
}

export function mailHeldInquiry(scope: Scope, details: Details): Promise<void> {
  return mailStaff(
    scope,
    "hiring.manage",
    { candidateId: details.candidateId },
    {
      subject: `An inquiry from ${details.company} waits for approval`,
      blocks: [
        `${details.interviewer.name} would like to interview ${fullName(details.candidate)} for their ${details.role} role.`,
        { label: "Decide on it", url: signInLink(scope.services.config.publicUrl, `/interviews/${details.id}`) },
      ],
    },
  );
}

export function mailApproval(scope: Scope, details: Details): Promise<void> {
  const name = fullName(details.candidate);
  return tellPanel(scope, details, {
    subject: `Inquiry approved: ${name}`,
    blocks: [`The school has passed your inquiry on, and ${name} will now pick a time.`, listButton(scope)],
  });
}

export function mailBooking(scope: Scope, details: Details, by: Side): Promise<void> {
  const verb = details.sequence === 0 ? "booked" : "moved";
  const who = by === "candidate" ? "" : ` by ${by === "school" ? "the school" : details.company}`;
  const news = (counterpart: string): string =>
    `Your ${details.role} interview with ${counterpart} has been ${verb}${who}. The calendar invitation is attached.`;
  return mailBoth(scope, details, `Interview ${verb}`, news, "invitation");
}

export async function mailPanelChange(scope: Scope, details: Details, dropped: Panelist[]): Promise<void> {
  const name = fullName(details.candidate);
  const news = (counterpart: string): string =>
    `The people or the place of your ${details.role} interview with ${counterpart} have changed. The calendar invitation is attached.`;
  await mailBoth(scope, details, "Interview updated", news, "invitation");
  const letter = { subject: `You are no longer in the interview with ${name}`, blocks: ["It goes ahead without you."] };
  await tellPanel(scope, details, letter, "dropped", dropped);
}

export async function mailCancellation(scope: Scope, details: Details): Promise<void> {
  const { company, role, startsAt, endedBy, endNote } = details;
  const name = fullName(details.candidate);
  const verb = details.status === "declined" ? "declined" : "canceled";
  const letter = (counterpart: string, zone: string, reader: Side): Letter => {
    const own = reader === "candidate" && endedBy === "candidate";
    const whom = endedBy === reader || endedBy === "school" ? ` with ${counterpart}` : "";
    const when = startsAt ? ` on ${timeIn(startsAt, zone)}` : "";
    return {
      subject: `Interview ${verb}: ${counterpart}`,
      blocks: [
        `${own ? "You have" : `${nameOf(endedBy ?? "school", details)} has`} ${verb} the ${role} interview${whom}${when}.`,
        ...(own ? [] : quoted(endNote)),
      ],
    };
  };
  await tellCandidate(scope, details, letter(company, candidateZoneOf(details), "candidate"), "invitation");
  await tellPanel(scope, details, letter(name, details.timeZone, "employer"), "invitation");
}

/** `before` is the interview as it was, called off, so that a booked time leaves everybody's calendar. */
export async function mailNewOffer(scope: Scope, before: Details, note: string | undefined): Promise<void> {
  const { company, role, startsAt } = before;
  const off = (zone: string): Blocks => (startsAt ? [`The interview on ${timeIn(startsAt, zone)} is off.`] : []);
  const blocks = [
    ...off(candidateZoneOf(before)),
    `${company} offers new times for your ${role} interview.`,
    ...quoted(note),
    await bookingButton(scope, before, "Pick a time"),
  ];
  await tellCandidate(scope, before, { subject: `New times for your interview with ${company}`, blocks }, "invitation");
  if (!startsAt) return;
  const name = fullName(before.candidate);
  const letter = {
    subject: `Interview to be moved: ${name}`,
    blocks: [...off(before.timeZone), `${name} will pick a new time.`],
  };
  await tellPanel(scope, before, letter, "invitation");
}

export async function mailNotice(scope: Scope, details: Details, kind: Notice["kind"]): Promise<void> {
  const { company, role } = details;
  const name = fullName(details.candidate);
  if (kind === "chase") {
    const last = timeIn(details.lastSlotAt, candidateZoneOf(details));
    return tellCandidate(scope, details, {
      subject: `${company} is waiting to hear from you`,
      blocks: [
        `You have not yet picked a time for their ${role} interview. The last on offer is ${last}. If it is not for you, you can decline on the same page.`,
        await bookingButton(scope, details, "Pick a time"),
      ],
    });
  }
  if (kind === "expiry") {
    return tellPanel(scope, details, {
      subject: `Inquiry expired: ${name}`,
      blocks: [`${name} did not pick a time for the ${role} interview. You can offer new times.`, listButton(scope)],
    });
  }
  return mailBoth(
    scope,
    details,
    "Interview reminder",
    (counterpart) =>
      `Your ${role} interview with ${counterpart} starts within ${kind === "day" ? "a day" : "the hour"}.`,
  );
}
