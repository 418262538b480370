import type { Feature } from "~/platform/server/feature";
import { actOnCandidates } from "./bulk";
import { dismissDuplicate, exportLikelyDuplicates, listLikelyDuplicates } from "./duplicates";
import { addCandidate, downloadRecordFile, editCandidate, editDetails, getEditableRecord } from "./editing";
import { mergeCandidates, previewMerge } from "./merge/merge";
import { listPeople, listPeopleIds } from "./people-list";
import { deleteView, listViews, saveView } from "./saved-views";
import { getRecordSummary } from "./summary";
import { RECORD_RULES } from "./table-rules";
import { exportUniversitySuggestions, listUniversitySuggestions } from "./universities";

export const recordsFeature = {
  procedures: {
    records: {
      addCandidate,
      getEditableRecord,
      editCandidate,
      editDetails,
      getRecordSummary,
      ...{ listPeople, listPeopleIds, listViews, saveView, deleteView },
      downloadRecordFile,
      actOnCandidates,
      listUniversitySuggestions,
      listLikelyDuplicates,
      exportLikelyDuplicates,
      exportUniversitySuggestions,
      dismissDuplicate,
      previewMerge,
      mergeCandidates,
    },
  },
  tables: RECORD_RULES,
} satisfies Feature;
