// Apart from the schemas, which would bring Zod to the page.
import type { z } from "zod";
import type { Edit } from "~/platform/edits";
import type { correctionInput, Placement } from "./job-schemas";
import type { Pay } from "./pay";
import { payParts } from "./pay-parts";

export function jobParts(
  stored: Pick<Placement, "employerName" | "role" | "employmentType" | "inField" | "startsOn" | keyof Pay | "evidence">,
): Omit<z.output<typeof correctionInput>, "placementId" | keyof Edit> {
  const { employerName, role, employmentType, inField, startsOn } = stored;
  return {
    ...{ role, employmentType, startsOn, employerName: employerName ?? "", evidence: stored.evidence ?? undefined },
    inField: inField ? "yes" : "no",
    ...payParts(stored),
  };
}
