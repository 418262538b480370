import type { Feature } from "~/platform/server/feature";
import { fillPlaces } from "~/platform/server/places/stored-places";
import { confirmProvenAddress, copyAccountEdit, copyAddressChange, lockRecordsOf } from "./account-sync";
import { isCandidatesAddress } from "./addresses";
import { getFieldSheet, saveFieldAnswers } from "./field-editing";
import { chooseLanguage, noteSignIn, readerOf } from "./language";
import { copyStandings } from "./life/lives";
import { recomputeIfStale } from "./life/recount";
import { finishWelcome, saveAbout, saveEducation, saveExperience, saveProjects, saveSkills } from "./own-profile";
import { removeFile, uploadFile, uploadVideo } from "./profile-files";
import { getAnswers } from "./self-identification";
import { CANDIDATE_RULES } from "./table-rules";
import { candidates } from "./tables";
import { setAvailability, setConsent } from "./visibility";

export const candidatesFeature = {
  procedures: {
    selfIdentification: { getAnswers },
    candidates: { setAvailability, setConsent, getFieldSheet, saveFieldAnswers, chooseLanguage },
    profile: {
      finishWelcome,
      saveAbout,
      saveEducation,
      saveExperience,
      saveSkills,
      saveProjects,
      uploadFile,
      uploadVideo,
      removeFile,
    },
  },
  on: {
    accountsLocking: lockRecordsOf,
    addressProven: confirmProvenAddress,
    accountEdited: copyAccountEdit,
    addressChanged: copyAddressChange,
    peopleChanged: copyStandings,
    signedIn: noteSignIn,
  },
  async prepare(scope) {
    await recomputeIfStale(scope);
    await fillPlaces(scope, candidates);
  },
  answers: { isCandidatesAddress, readerOf },
  tables: CANDIDATE_RULES,
} satisfies Feature;
