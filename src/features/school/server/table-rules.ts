import type { Exposure, TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, rulesFor } from "~/platform/server/table-rules";
import * as tables from "./tables";
import { cohorts, measures, programmes } from "./tables";

// How a person's download names what their rows point at.

export const PROGRAM: Exposure = { as: "program", name: programmes.name };

export const COHORT: Exposure = { as: "cohort", name: cohorts.name };

export const SUBJECT: Exposure = { as: "subject", name: measures.label };

export const SCHOOL_RULES: TableRule[] = rulesFor(tables, {
  programmes: ABOUT_THE_SCHOOL,
  measures: ABOUT_THE_SCHOOL,
  campuses: ABOUT_THE_SCHOOL,
  cohorts: ABOUT_THE_SCHOOL,
  skillNames: ABOUT_THE_SCHOOL,
  fields: ABOUT_THE_SCHOOL,
});
