import { namedColumns, PERSON_COLUMNS } from "./named-columns";

/** By its own name: its label, then other headings that mean the same. */
const FIELDS = {
  ...PERSON_COLUMNS,
  employer: ["Employer", "company", "company name", "employer name", "organization"],
  role: ["Job title", "title", "position", "job"],
  type: ["Employment type", "job type", "ft/pt"],
  inField: ["In field", "in the field"],
  startsOn: ["Start date", "start", "started", "started on", "hire date", "date hired"],
  pay: ["Yearly base pay", "salary", "base salary", "annual salary", "base pay", "yearly pay"],
  hourlyPay: ["Hourly pay", "hourly rate", "hourly wage", "pay per hour", "rate per hour", "wage per hour"],
  wage: ["Pay, by the hour or the year"],
  weeklyHours: ["Weekly hours", "hours a week", "hours per week", "hours/week", "hrs/wk", "hours"],
  endedOn: ["End date", "end", "ended", "last day"],
  neverStarted: ["Never started"],
  evidence: ["Evidence", "proof", "verification"],
  seeking: ["Still seeking", "looking", "still looking"],
} as const;

export type PlacementField = keyof typeof FIELDS;

export const { targets: PLACEMENT_TARGETS, labelOf: placementLabel, guess: guessPlacementField } = namedColumns(FIELDS);
