import * as z from "zod";

export const historyEntry = z.object({
  at: z.date(),
  kind: z.enum(["application", "consent", "account", "assessment", "training", "employer", "interview", "job"]),
  title: z.string(),
  details: z.array(z.string()),
});

export type HistoryEntry = z.output<typeof historyEntry>;

/** Entries of the same instant are told in this order. */
export const HISTORY_TURNS = [
  "applying",
  "agreeing",
  "assessing",
  "confirming",
  "joining",
  "deciding",
  "training",
  "listing",
  "hiring",
  "keeping records",
] as const;

/** No entry for what has not happened, and no line for what is not known. */
export function entry(
  at: Date | null | undefined,
  kind: HistoryEntry["kind"],
  title: string,
  ...details: (string | null | undefined | false)[]
): HistoryEntry[] {
  return at ? [{ at, kind, title, details: details.flatMap((line) => line || []) }] : [];
}
