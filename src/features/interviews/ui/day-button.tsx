import type { ReactNode } from "react";
import { formatDate } from "~/platform/time";

interface DayButtonProps {
  /** YYYY-MM-DD */
  date: string;
  pressed: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function DayButton({ date, pressed, ...button }: DayButtonProps): ReactNode {
  return (
    <button type="button" aria-pressed={pressed} {...button}>
      <span>{formatDate(date, "weekday")}</span> <strong>{formatDate(date, "dayNumber")}</strong>{" "}
      <span>{formatDate(date, "monthName")}</span>
    </button>
  );
}
