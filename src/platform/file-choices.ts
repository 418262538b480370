import { msg } from "~/platform/macros";
import { worded } from "./words";

// What a file picker offers, and says that it takes.

export const DOCUMENT_FILES = worded({ formats: msg`PDF, DOC or DOCX`, accept: ".pdf,.doc,.docx" });

export const PICTURE_FILES = worded({
  formats: msg`JPEG, PNG, HEIC or WebP`,
  accept: ".jpeg,.jpg,.png,.heic,.heif,.webp",
});

export const ANSWER_FILES = worded({
  formats: msg`PDF, Word or a picture`,
  accept: `${DOCUMENT_FILES.accept},${PICTURE_FILES.accept}`,
});
