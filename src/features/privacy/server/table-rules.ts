import type { Say } from "~/platform/server/merging";
import { movingRows, readdressing } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { emptied, kept, NO_TRACE, rulesFor, shown } from "~/platform/server/table-rules";
import { isOnHold } from "./legal-holds";
import * as tables from "./tables";
import { erasureRequests, legalHolds, privacyVisits } from "./tables";

/** A merge drops rows of both records. */
const legalHoldObstacles: Say = async (scope, { kept, other }) => {
  const obstacles = [];
  for (const { id, email } of [kept, other]) {
    if (await isOnHold(scope, id)) obstacles.push(`The record of ${email} is under a legal hold. Lift that first.`);
  }
  return obstacles;
};

export const PRIVACY_RULES: TableRule[] = rulesFor(tables, {
  privacyVisits: {
    erase: "delete",
    download: { leftOutBecause: "stands for a secret link" },
    merge: null,
    followAddress: ({ db }, move) => db.delete(privacyVisits).where(movingRows(privacyVisits, move)),
    ...NO_TRACE,
  },
  legalHolds: {
    erase: "delete",
    download: { leftOutBecause: "the school's legal affairs" },
    merge: { by: legalHolds.candidateId, obstacles: legalHoldObstacles },
    ...NO_TRACE,
  },
  erasureRequests: {
    erase: {
      leaves: { ...kept("id", "state", "requestedAt", "dueOn", "closedAt"), ...emptied("email", "note", "reason") },
    },
    download: {
      file: "erasure-requests",
      columns: shown("id", "email", "note", "state", "requestedAt", "dueOn", "closedAt", "reason"),
    },
    merge: null,
    followAddress: readdressing(erasureRequests),
    ...NO_TRACE,
  },
});
