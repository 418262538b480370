import ical, { ICalAttendeeStatus, ICalCalendarMethod, ICalEventStatus } from "ical-generator";
import { signInLink } from "~/features/accounts/landing";
import type { Decision } from "~/features/interviews/labels";
import type { Period } from "~/features/interviews/slots";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail, sender } from "~/platform/server/mail/outbox";
import { readSettings } from "~/platform/server/settings";
import { formatInstant, MINUTE_MS, zoneLabel } from "~/platform/time";
import type { Details } from "./details";

async function mailCandidate(scope: Scope, { candidate }: Details, letter: Letter, ics?: string): Promise<void> {
  if (candidate.email) await queueMail(scope, { to: candidate.email, candidateId: candidate.id, ics }, () => letter);
}

export function mailInquiry(scope: Scope, details: Details, url: string): Promise<void> {
  const { candidate, interviewer, company, role, durationMinutes } = details;
  return mailCandidate(scope, details, {
    subject: `${company} invites ${fullName(candidate)} to an interview`,
    blocks: [
      `Hello ${candidate.first},`,
      `${interviewer.name} of ${company} would like to talk with you for ${durationMinutes} minutes about their ${role} role.`,
      { label: "Pick a time", url },
    ],
  });
}

/** ical-generator puts a backslash before a quote in a name, which no parser reads. RFC 6868 is the way. */
function asParameter(name: string): string {
  return name.replaceAll("^", "^^").replaceAll('"', "^'").replace(/\s+/g, " ");
}

/**
 * The school organizes, because mail programs mishandle an invitation whose organizer is its recipient.
 * Each copy lists its recipient alone, so that neither side learns the other's address.
 */
async function invitationFor(
  scope: Scope,
  details: Details,
  slot: Period,
  attendee: { name: string; email: string },
): Promise<string> {
  const { name, address } = sender(scope.services, (await readSettings(scope.db)).schoolName);
  const page = signInLink(scope.services.config.publicUrl, `/interview/${details.id}`);
  const cancelled = details.status === "cancelled";
  const calendar = ical({
    prodId: "//Foothold//Interviews//EN",
    method: cancelled ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST,
  });
  calendar.createEvent({
    ...slot,
    id: details.id,
    sequence: details.sequence,
    stamp: scope.now,
    status: cancelled ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    summary: `Interview: ${fullName(details.candidate)} and ${details.company}`,
    description: `${details.role} interview with ${details.interviewer.name}.\n${page}`,
    location: details.meetingUrl ?? page,
    organizer: { name: asParameter(name), email: address },
    attendees: [{ ...attendee, name: asParameter(attendee.name), rsvp: true, status: ICalAttendeeStatus.NEEDSACTION }],
  });
  return calendar.toString();
}

export async function mailBooking(
  scope: Scope,
  details: Details,
  slot: Period,
  booker: { timeZone: string; url: string },
): Promise<void> {
  const { candidate, interviewer, company, role, meetingUrl } = details;
  const verb = details.sequence === 0 ? "booked" : "moved";
  const when = (zone: string): string =>
    `It is on ${formatInstant(slot.start, zone)} (${zoneLabel(zone)}) and takes ${details.durationMinutes} minutes. ` +
    "The calendar invitation is attached.";
  const place = meetingUrl ? [{ label: "Meeting link", url: meetingUrl }] : [];
  const candidateName = fullName(candidate);

  const toCandidate: Letter = {
    subject: `Interview ${verb}: ${company}`,
    blocks: [
      `Hello ${candidate.first},`,
      `Your ${role} interview with ${interviewer.name} of ${company} is ${verb}.`,
      when(booker.timeZone),
      ...place,
      { label: "Change the time", url: booker.url },
    ],
  };
  const attendee = { name: candidateName, email: candidate.email ?? "" };
  await mailCandidate(scope, details, toCandidate, await invitationFor(scope, details, slot, attendee));

  const ics = await invitationFor(scope, details, slot, { name: interviewer.name, email: interviewer.email });
  await queueMail(scope, { to: interviewer.email, candidateId: candidate.id, userId: interviewer.id, ics }, () => ({
    subject: `Interview ${verb}: ${candidateName}`,
    blocks: [
      `Hello ${interviewer.first},`,
      `${candidateName} has ${verb} the ${role} interview with you.`,
      when(details.timeZone),
      ...place,
      { label: "See your interviews", url: signInLink(scope.services.config.publicUrl, "/scheduledinterviews") },
    ],
  }));
}

export async function mailCancellation(scope: Scope, details: Details): Promise<void> {
  const { candidate, interviewer, company, role, startsAt } = details;
  const name = fullName(candidate);
  const slot = startsAt && { start: startsAt, end: new Date(+startsAt + details.durationMinutes * MINUTE_MS) };
  const icsFor = async (attendee: { name: string; email: string }) =>
    slot ? invitationFor(scope, details, slot, attendee) : undefined;
  const toCandidate = {
    subject: `Interview canceled: ${company}`,
    blocks: [`Hello ${candidate.first},`, `Your ${role} interview with ${company} is canceled.`],
  };
  await mailCandidate(scope, details, toCandidate, await icsFor({ name, email: candidate.email ?? "" }));
  const ics = await icsFor({ name: interviewer.name, email: interviewer.email });
  await queueMail(scope, { to: interviewer.email, candidateId: candidate.id, userId: interviewer.id, ics }, () => ({
    subject: `Interview canceled: ${name}`,
    blocks: [`Hello ${interviewer.first},`, `${name} is no longer available, so the ${role} interview is canceled.`],
  }));
}

const NEWS: Record<Decision, (company: string) => string> = {
  Accepted: (company) =>
    `Good news: ${company} would like to go ahead with you, and will be in touch about what comes next.`,
  Pending: (company) => `${company} has not decided yet, and may invite you to another conversation.`,
  Rejected: (company) =>
    `${company} has decided not to go ahead this time. That is hard to hear, and it is about one role at one company.`,
};

/** Never holds ratings or comments. */
export function mailDecision(scope: Scope, details: Details, decision: Decision): Promise<void> {
  return mailCandidate(scope, details, {
    subject: `Your interview with ${details.company}`,
    blocks: [
      `Hello ${details.candidate.first},`,
      `Thank you for interviewing for the ${details.role} role.`,
      NEWS[decision](details.company),
    ],
  });
}

export function mailHandover(
  scope: Scope,
  details: Details,
  hrUser: { id: string; first: string; email: string },
): Promise<void> {
  const name = fullName(details.candidate);
  return queueMail(scope, { to: hrUser.email, userId: hrUser.id, candidateId: details.candidateId }, () => ({
    subject: `${name} has been accepted`,
    blocks: [
      `Hello ${hrUser.first},`,
      `${details.interviewer.name} has accepted ${name} for the ${details.role} role, and asks you to take it from here.`,
      { label: "See the interview", url: signInLink(scope.services.config.publicUrl, `/interview/${details.id}`) },
    ],
  }));
}
