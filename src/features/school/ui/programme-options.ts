import type { Programme } from "~/features/school/schemas";
import type { Option } from "~/ui/forms/fields";

export function programmeOptions(programmes: Pick<Programme, "code" | "name">[]): Option[] {
  return programmes.map(({ code, name }) => ({ value: code, label: name }));
}
