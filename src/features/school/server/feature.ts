import type { Feature } from "~/platform/server/feature";
import { createCohort, deleteCohort, editCohort } from "./cohort-editing";
import { createProgramme, editProgramme } from "./programme-editing";
import { listProgrammes } from "./programmes";
import { getSchool } from "./school";
import { deleteSkillAliases, listSkillAliases, saveSkillAliases } from "./skill-aliases";
import { SCHOOL_RULES } from "./table-rules";

export const schoolFeature = {
  procedures: {
    school: { getSchool, listSkillAliases, saveSkillAliases, deleteSkillAliases },
    training: { listProgrammes, createProgramme, editProgramme, createCohort, editCohort, deleteCohort },
  },
  tables: SCHOOL_RULES,
} satisfies Feature;
