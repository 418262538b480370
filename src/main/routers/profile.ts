import {
  finishWelcome,
  getOwnProfile,
  saveAbout,
  saveEducation,
  saveExperience,
  saveProjects,
  saveSkills,
} from "~/features/candidates/server/own-profile";
import { downloadPresentation, streamVideo } from "~/features/candidates/server/profile";
import { removeFile, uploadFile, uploadVideo } from "~/features/candidates/server/profile-files";

export const profileRouter = {
  profile: {
    getOwnProfile,
    finishWelcome,
    saveAbout,
    saveEducation,
    saveExperience,
    saveSkills,
    saveProjects,
    uploadFile,
    uploadVideo,
    removeFile,
    streamVideo,
    downloadPresentation,
  },
};
