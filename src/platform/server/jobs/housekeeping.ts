import { runChores } from "./chores";
import type { Job } from "./job";

export const housekeepingJob: Job = {
  name: "housekeeping",
  label: "Hourly clean-up",
  run: (scope) =>
    runChores(
      scope,
      scope.services.features.flatMap(({ chores = [] }) => chores),
    ),
};
