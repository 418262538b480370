import type { AnyProcedure } from "@orpc/server";
import type { Part } from "~/platform/parts";
import type { Scope } from "./context";
import type { Answerers, Handlers } from "./events";
import type { Check } from "./health-check";
import type { Job } from "./jobs/job";
import type { PersonalRule, TableRule } from "./table-rules";

/** All that the rest of the program knows of a feature. Each declares one in its `server/feature.ts`. */
export interface Feature {
  /** By the group that names them in the API. Several features may add to one group. */
  procedures: Record<string, Record<string, AnyProcedure>>;
  jobs?: Job[];
  /** Run once an hour, by one process. */
  chores?: ((scope: Scope) => Promise<void>)[];
  on?: Handlers;
  answers?: Answerers;
  /** By the path of a mailed link: what its button says when it is sent to a new address, unless its work is done. */
  errands?: Record<string, (scope: Scope, targetId: string) => Promise<string | undefined>>;
  /** For each part that a school can do without: whether this feature holds records of it. */
  parts?: Partial<Record<Part, (scope: Scope) => Promise<boolean>>>;
  /** For `foothold doctor` and System health. */
  checks?: Check[];
  /** Runs in every process, after the migrations and before any other work. */
  prepare?(scope: Scope): Promise<void>;
  tables?: TableRule[];
}

declare module "~/platform/server/context" {
  interface Services {
    features: readonly Feature[];
  }
}

export function jobsOfAll(features: readonly Feature[]): Job[] {
  return features.flatMap(({ jobs = [] }) => jobs);
}

/** The rules of every table that holds something about a person, in the order of the features. */
export function personalTables({ services }: Scope, order?: "reversed"): PersonalRule[] {
  const features = order ? services.features.toReversed() : services.features;
  return features.flatMap(({ tables = [] }) => tables.filter((rule) => "erase" in rule));
}
