import * as z from "zod";
import { oneOf } from "~/platform/fields";

export const STATUSES = {
  broken: "Broken",
  warning: "Warning",
  unchecked: "Not checked",
  working: "Working",
  off: "Not set up",
} as const;

const finding = z.object({
  name: z.string(),
  title: z.string(),
  status: oneOf(STATUSES),
  detail: z.string(),
  remedy: z.string().optional().describe("How to mend it, or to set it up."),
});

export type Finding = z.output<typeof finding>;

export const healthReport = z.object({ checkedAt: z.date(), findings: z.array(finding) });

export type HealthReport = z.output<typeof healthReport>;

export function countOf(findings: Finding[], wanted: Finding["status"]): number {
  return findings.filter(({ status }) => status === wanted).length;
}

export function summaryOf(findings: Finding[]): string {
  const [broken, warnings] = [countOf(findings, "broken"), countOf(findings, "warning")];
  const faults = broken > 1 ? `${broken} things are broken` : `${broken ? "1 thing" : "Nothing"} is broken`;
  return warnings === 0 ? `${faults}.` : `${faults}, with ${warnings} ${warnings > 1 ? "warnings" : "warning"}.`;
}
