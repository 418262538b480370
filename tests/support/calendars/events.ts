/** Each event is given as its lines. */
export function calendarText(events: string[][], uid = "event", zones: string[] = []) {
  const lines = events.flatMap((event) => [
    ...["BEGIN:VEVENT", `UID:${uid}`, "DTSTAMP:20260101T000000Z", "SUMMARY:Dentist, in confidence"],
    ...event,
    "END:VEVENT",
  ]);
  return ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", ...zones, ...lines, "END:VCALENDAR", ""].join("\r\n");
}

export const utc = (instant: string | number) => new Date(instant).toISOString().replace(/[-:]|\.\d+/g, "");

export const hourAt = (start: string | number) => [`DTSTART:${utc(start)}`, "DURATION:PT1H"];
