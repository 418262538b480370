import type { Option } from "~/ui/forms/fields";
import { optionsOf } from "~/ui/forms/fields";

export interface Filter {
  name: string;
  label: string;
  /** The first is the default. */
  options: Option[];
}

export function filterOf(name: string, label: string, all: string, labels: Record<string, string>): Filter {
  return { name, label, options: [{ value: "", label: all }, ...optionsOf(labels)] };
}
