import type { Cohort, Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import type { Rights } from "~/platform/permissions";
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

type Seats = Pick<Cohort, "name" | "campus" | "capacity" | "phase"> & { seatsTaken: number | null };

export function cohortLabel({ name, campus, capacity, seatsTaken, phase }: Seats): string {
  const free = capacity - (seatsTaken ?? 0);
  const seats = phase === "finished" ? "finished" : free > 0 ? `${free} free` : "full";
  return `${name}${campus && !name.includes(campus) ? `, ${campus}` : ""} (${seats})`;
}

export function cohortOptions(cohorts: (Pick<Cohort, "id"> & Seats)[]): Option[] {
  return cohorts.map((cohort) => ({ value: cohort.id, label: cohortLabel(cohort) }));
}

export function campusOptions(campuses: Pick<Campus, "id" | "name">[]): Option[] {
  return campuses.map(({ id, name }) => ({ value: id, label: name }));
}

/** None for a school without campuses. Somebody with a limit is offered only theirs. */
export function campusFilters(all: Campus[], { limits }: Pick<Rights, "limits">): Filter[] {
  const campuses = all.filter(({ id }) => !limits?.campusIds.length || limits.campusIds.includes(id));
  const options = [{ value: "", label: "All campuses" }, ...campusOptions(campuses)];
  return campuses.length > 0 ? [{ name: "campusId", label: "Campus", options }] : [];
}
