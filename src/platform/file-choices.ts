// What a file picker offers, and says that it takes.

export const DOCUMENT_FILES = { formats: "PDF, DOC or DOCX", accept: ".pdf,.doc,.docx" } as const;

export const PICTURE_FILES = {
  formats: "JPEG, PNG, HEIC or WebP",
  accept: ".jpeg,.jpg,.png,.heic,.heif,.webp",
} as const;

export const ANSWER_FILES = {
  formats: "PDF, Word or a picture",
  accept: `${DOCUMENT_FILES.accept},${PICTURE_FILES.accept}`,
};
