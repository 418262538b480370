import ICAL from "ical.js";

/** Read back by another library than the one that wrote it. */
export function readInvitation(ics: string) {
  const calendar = new ICAL.Component(ICAL.parse(ics));
  const event = new ICAL.Event(calendar.getFirstSubcomponent("vevent"));
  return {
    method: calendar.getFirstPropertyValue("method"),
    status: event.component.getFirstPropertyValue("status"),
    uid: event.uid,
    sequence: event.sequence,
    start: event.startDate.toJSDate().toISOString(),
    description: event.description,
    location: event.location,
    attendees: event.attendees.map((attendee) => attendee.getParameter("cn")),
    asksForReply: event.attendees.some((attendee) => attendee.getParameter("rsvp") !== "FALSE"),
  };
}
