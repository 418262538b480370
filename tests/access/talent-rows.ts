import { formOf } from "~tests/support/samples";
import { sampleWordFile } from "~tests/support/word-file";
import { COMPANIES, callers, EMPLOYERS, employer, OTHER_EMPLOYERS, type Row } from "./cast";
import { profileReaders, requirement } from "./path-rows";

const added = async () => ({ ...requirement, id: (await employer.ok("POST", "requirements", requirement)).id });

const spellings = () => ({ name: crypto.randomUUID(), aliases: [crypto.randomUUID()] });

const managers: Row = { allowed: ["employer"], hidden: OTHER_EMPLOYERS, input: added };

export const TALENT_ROWS: Record<string, Row> = {
  "finding.getRequirement": { allowed: ["employer", "hr"], hidden: [...OTHER_EMPLOYERS, "otherHr"], input: added },
  "finding.editRequirement": managers,
  "finding.listMatches": managers,
  "school.listSkillAliases": { allowed: ["admin"] },
  "school.saveSkillAliases": { allowed: ["admin"], input: spellings },
  "school.deleteSkillAliases": {
    allowed: ["admin"],
    input: () => callers.admin.ok("POST", "skill-aliases", spellings()),
  },
  "finding.getSearchOptions": { allowed: EMPLOYERS },
  "finding.setHideNames": { allowed: EMPLOYERS },
  "finding.getCohortTotals": { allowed: [...COMPANIES, "university", "otherUniversity"] },
  "finding.getResumePages": {
    ...profileReaders,
    async input() {
      await callers.student.ok("PUT", "me/files/resume", formOf({ file: sampleWordFile("Resume") }));
      return profileReaders.input();
    },
  },
};
