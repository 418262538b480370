import { eq } from "drizzle-orm";
import { distinctSkills } from "~/features/candidates/skills";
import { entry } from "~/platform/history";
import { updateRow } from "~/platform/server/database/rows";
import type { Say } from "~/platform/server/merging";
import { clashes, rowsOfBoth } from "~/platform/server/merging";
import type { HistorySource, TableRule } from "~/platform/server/table-rules";
import { rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { credentialKey } from "./standing";
import * as tables from "./tables";

const { outsideCredentials } = tables;

const recorded: HistorySource = {
  turn: "training",
  needs: "hiring.read",
  async read(db, { candidateId }) {
    const rows = await db.select().from(outsideCredentials).where(eq(outsideCredentials.candidateId, candidateId));
    return rows.flatMap(({ name, addedAt, confirmedAt }) => [
      ...entry(addedAt, "training", `Credential recorded: ${name}`),
      ...entry(confirmedAt, "training", `Credential confirmed: ${name}`),
    ]);
  },
};

/** Of one that both have, the confirmed one stands, with whatever only the other had. */
const joinCredentials: Say = async (scope, pair) => {
  const twins = clashes(
    await rowsOfBoth(scope, outsideCredentials, pair),
    (own, theirs) => credentialKey(own) === credentialKey(theirs),
  );
  for (const [own, theirs] of twins) {
    const [stays, goes] = theirs.confirmedAt && !own.confirmedAt ? [theirs, own] : [own, theirs];
    await scope.db.delete(outsideCredentials).where(eq(outsideCredentials.id, goes.id));
    await updateRow(scope.db, outsideCredentials, stays.id, {
      fileId: stays.fileId ?? goes.fileId,
      proofUrl: stays.proofUrl ?? goes.proofUrl,
      issuer: stays.issuer ?? goes.issuer,
      expiresOn: stays.expiresOn ?? goes.expiresOn,
      skills: distinctSkills([...stays.skills, ...(goes.confirmedAt ? goes.skills : [])]),
    });
  }
  return twins.map(([{ name }]) => `Both have ${name} from the same day. It is kept once.`);
};

export const CREDENTIAL_RULES: TableRule[] = rulesFor(tables, {
  outsideCredentials: {
    erase: "delete",
    download: {
      file: "outside-credentials",
      columns: {
        ...shown(
          "name",
          "issuer",
          "earnedOn",
          "expiresOn",
          "skills",
          "proofUrl",
          "fileId",
          "addedAt",
          "confirmedAt",
          "declinedBecause",
        ),
        ...withheld("id", "candidateId", "skillWords"),
      },
    },
    merge: { by: outsideCredentials.candidateId, label: "Outside credentials", settle: joinCredentials },
    activity: { of: [outsideCredentials.candidateId, "candidateId"], times: [], days: [outsideCredentials.earnedOn] },
    history: recorded,
  },
});
