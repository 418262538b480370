import type { ReactNode } from "react";

interface DayButtonProps {
  /** Such as "Tuesday, April 13". */
  label: string;
  pressed: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function DayButton({ label, pressed, ...button }: DayButtonProps): ReactNode {
  const [weekday = "", month = "", number] = label.split(/,? /);
  return (
    <button type="button" aria-pressed={pressed} {...button}>
      <span>{weekday.slice(0, 3)}</span> <strong>{number}</strong> <span>{month.slice(0, 3)}</span>
    </button>
  );
}
