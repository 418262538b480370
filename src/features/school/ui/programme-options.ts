import type { Cohort, Programme } from "~/features/school/schemas";
import type { Option } from "~/ui/forms/fields";
import type { Filter } from "~/ui/lists/filters";

export function programmeOptions(programmes: Programme[]): Option[] {
  return programmes.map(({ code, name }) => ({ value: code, label: name }));
}

export function programmeFilter(programmes: Programme[]): Filter {
  return {
    name: "course",
    label: "Program",
    options: [{ value: "", label: "All programs" }, ...programmeOptions(programmes)],
  };
}

export function cohortOptions(cohorts: Cohort[]): Option[] {
  return cohorts.map(({ id, name, capacity, seatsTaken, phase }) => ({
    value: id,
    label: `${name} (${phase === "finished" ? "finished" : `${capacity - seatsTaken} free`})`,
  }));
}
