import ICAL from "ical.js";

export interface Property {
  parameters: Record<string, string | undefined>;
  value: string;
}

/** An event, a zone or one of a zone's seasons. */
export interface Component {
  name: string;
  properties: Map<string, Property[]>;
  parts: Component[];
}

/** Only these are parsed, so nothing that a program does to the others can make an event unreadable. */
const WANTED =
  /^(BEGIN|END|UID|SUMMARY|SEQUENCE|DTSTAMP|LAST-MODIFIED|STATUS|TRANSP|ATTENDEE|DTSTART|DTEND|DURATION|RRULE|EXRULE|RDATE|EXDATE|RECURRENCE-ID|TZID|TZOFFSETFROM|TZOFFSETTO)[;:]/i;

const KINDS = /^(VCALENDAR|VEVENT|VTODO|VJOURNAL|VFREEBUSY|VALARM|VTIMEZONE|STANDARD|DAYLIGHT|VLOCATION|PARTICIPANT)$/;

/** Windows' labels, such as (UTC-07:00) Arizona, need the quotation marks that some programs leave out. */
const BARE_LABEL = /;TZID=([^";]*:[^";]*)(?=:[^:]*$)/i;

function propertyOf(line: string): Property {
  try {
    // Under an unknown name and of no type, the value is left as it was written.
    const untyped = `X-${line.replace(/;VALUE=[\w"-]+/i, "").replace(BARE_LABEL, ';TZID="$1"')}`;
    const [, parameters, , value] = ICAL.parse.property(untyped);
    return { parameters, value: String(value).trim() };
  } catch {
    return { parameters: {}, value: "?" };
  }
}

/** Undefined for text that is no calendar. */
export function calendarIn(text: string): Component | undefined {
  const calendar: Component = { name: "", properties: new Map(), parts: [] };
  let open = [calendar];
  for (const line of text
    .trimStart()
    .replace(/\r*\n[ \t]/g, "")
    .split(/[\r\n]+/)) {
    const name = WANTED.exec(line)?.[1]?.toUpperCase();
    const [kind, current = calendar] = [
      line
        .slice((name?.length ?? 0) + 1)
        .trim()
        .toUpperCase(),
      open.at(-1),
    ];
    if (name === "BEGIN" && kind === "VCALENDAR") calendar.name = kind;
    else if (name === "BEGIN" && KINDS.test(kind)) {
      const part = { name: kind, properties: new Map(), parts: [] };
      // An event or zone is nobody's part, also where the one before it was never ended.
      if (kind === "VEVENT" || kind === "VTIMEZONE") open = [calendar];
      open.at(-1)?.parts.push(part);
      open.push(part);
    } else if (name === "END" && kind === current.name && current !== calendar) open.pop();
    else if (name && name !== "BEGIN" && name !== "END") {
      const known = current.properties.get(name) ?? [];
      known.push(propertyOf(line));
      current.properties.set(name, known);
    }
  }
  return calendar.name ? calendar : undefined;
}

/** Without those that say nothing. */
export function all({ properties }: Component, name: string): Property[] {
  return properties.get(name)?.filter(({ value }) => value) ?? [];
}

export function textOf(component: Component, name: string): string {
  return all(component, name)[0]?.value ?? "";
}
