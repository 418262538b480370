import type { Feature } from "~/platform/server/feature";
import { deleteCampus, listCampuses, saveCampus } from "./campuses";
import { createCohort, deleteCohort, editCohort } from "./cohort-editing";
import { createField, editField, listFields, retireField } from "./fields";
import { getLists, saveList } from "./lists";
import { listParts, setPart, showPartsWithRecords } from "./parts";
import { archiveProgramme, createProgramme, deleteProgramme, editProgramme } from "./programme-editing";
import { getProgrammePage, listProgrammes } from "./programmes";
import { setRegion } from "./region";
import { getSchool } from "./school";
import { deleteSkillAliases, listSkillAliases, saveSkillAliases } from "./skill-aliases";
import { SCHOOL_RULES } from "./table-rules";
import { listTextVersions, saveTextVersion, textsOfSchool } from "./text-versions";

export const schoolFeature = {
  procedures: {
    school: {
      getSchool,
      listSkillAliases,
      saveSkillAliases,
      deleteSkillAliases,
      getLists,
      saveList,
      setRegion,
      listParts,
      setPart,
      listCampuses,
      saveCampus,
      deleteCampus,
      listFields,
      createField,
      editField,
      retireField,
      listTextVersions,
      saveTextVersion,
    },
    training: {
      listProgrammes,
      getProgrammePage,
      archiveProgramme,
      deleteProgramme,
      createProgramme,
      editProgramme,
      createCohort,
      editCohort,
      deleteCohort,
    },
  },
  chores: [showPartsWithRecords],
  // Moodle may have been connected since the last start.
  prepare: showPartsWithRecords,
  answers: { writtenTexts: textsOfSchool },
  tables: SCHOOL_RULES,
} satisfies Feature;
