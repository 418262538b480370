import { formatDate } from "~/platform/time";
import type { Option } from "./fields";

/** From Monday, by the numbers that a date gives them. */
export function weekdayOptions(): Option[] {
  return [1, 2, 3, 4, 5, 6, 7].map((day) => ({
    value: String(day % 7),
    label: formatDate(`2024-01-0${day}`, "weekday"),
  }));
}
