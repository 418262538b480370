import { ledgerOf } from "./ledger";
import { formOf } from "./samples";
import type { School } from "./school";
import type { Visitor } from "./visitor";

export const grantRequest = (funderId: string, name: string, changes = {}) => ({
  funderId,
  name,
  startsOn: "2019-01-01",
  endsOn: "2020-12-31",
  ...changes,
});

export const sheetOf = (text: string, more = {}) => formOf({ file: new File([text], "sheet.csv"), ...more });

export async function openGrant(admin: Visitor, name: string, changes = {}) {
  const { id: funderId } = await admin.ok("POST", "funders", { name: `${name} Fund` });
  return { funderId, grantId: (await admin.ok("POST", "grants", grantRequest(funderId, name, changes))).id };
}

/** Those who leave it on its last day have July to September 2019 as their second quarter. */
export async function springCohort(school: School, name: string) {
  const ledger = ledgerOf(school);
  const cohortId = await ledger.cohort(name, "2019-01-07", "2019-01-14", "2019-03-31");
  return {
    cohortId,
    summer: { cohortId, from: "2019-07-01", to: "2019-09-30" },
    async leaver(first: string, status = "graduated", endedAt = "2019-04-01T03:59Z") {
      const id = await ledger.person(first);
      await ledger.seat(id, cohortId, status, endedAt, true);
      return id;
    },
    async job(...given: Parameters<typeof ledger.job>) {
      const id = await ledger.job(...given);
      await school.sql("update placements set source = 'admin' where id = $1", id);
      return id;
    },
  };
}

export const reportOn = (visitor: Visitor, filters: Record<string, string>, path = "") =>
  visitor.ok("GET", `reports/funder${path}?${new URLSearchParams(filters)}`);

export async function mergeInto(admin: Visitor, id: string, otherId: string) {
  const path = `candidates/${id}/merges/${otherId}`;
  await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
}
