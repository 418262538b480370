import type { Cohort, Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import type { Option } from "~/ui/forms/fields";
import type { Filter } from "~/ui/lists/filters";
import { programmeOptions } from "./programme-options";

export function programmeFilter(programmes: Pick<Programme, "code" | "name">[]): Filter {
  return {
    name: "course",
    label: "Program",
    options: [{ value: "", label: "All programs" }, ...programmeOptions(programmes)],
  };
}

export function seatsLeft({ capacity, seatsTaken, phase }: Seats): string {
  return phase === "finished" ? "finished" : `${capacity - (seatsTaken ?? 0)} free`;
}

export function cohortOptions(cohorts: (Pick<Cohort, "id" | "name"> & Seats)[]): Option[] {
  return cohorts.map(({ id, name, ...seats }) => ({ value: id, label: `${name} (${seatsLeft(seats)})` }));
}

export function campusOptions(campuses: Pick<Campus, "id" | "name">[]): Option[] {
  return campuses.map(({ id, name }) => ({ value: id, label: name }));
}

/** None for a school without campuses. */
export function campusFilters(campuses: Campus[]): Filter[] {
  const options = [{ value: "", label: "All campuses" }, ...campusOptions(campuses)];
  return campuses.length > 0 ? [{ name: "campusId", label: "Campus", options }] : [];
}

type Seats = Pick<Cohort, "capacity" | "phase"> & { seatsTaken: number | null };
