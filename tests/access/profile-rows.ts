import { formOf, samplePdf, sampleVideo } from "~tests/support/samples";
import type { Row } from "./cast";
import { profileReaders } from "./path-rows";

const video = new Blob([await sampleVideo()]);
const slides = new File([await samplePdf("Slides")], "slides.pdf");

/** Each acts on their own record, which no input names. */
const students = (input?: Row["input"]): Row => ({ allowed: ["student", "otherStudent"], input });

export const PROFILE_ROWS: Record<string, Row> = {
  "profile.getOwnProfile": students(),
  "profile.finishWelcome": students(),
  "profile.saveAbout": students(() => ({ headline: "Builds things" })),
  "profile.saveEducation": students(),
  "profile.saveExperience": students(),
  "profile.saveSkills": students(() => ({ skills: ["SQL"] })),
  "profile.saveProjects": students(),
  "profile.uploadFile": students(() => Object.assign(formOf({ file: slides }), { kind: "presentation" })),
  "profile.uploadVideo": students(() => video),
  "profile.streamVideo": profileReaders,
  "profile.downloadPresentation": profileReaders,
  "profile.removeFile": students(() => ({ kind: "video" })),
};
