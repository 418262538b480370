import { photoUrl } from "~/features/accounts/photo-url";
import { UNDECIDED } from "~/features/admissions/case-rules";
import type { CaseState } from "~/features/admissions/labels";
import type { CaseDetails, CaseSummary } from "~/features/admissions/queue-schemas";
import type { Settings } from "~/platform/server/settings";
import type { Case } from "./case-key";

// What reviewers and deciders are not shown until the school has decided. It guards against bias, not against a look at the record.

type Veil = Pick<Settings, "showPhotos" | "hideNames">;

export const hidesPhoto = ({ showPhotos, hideNames }: Veil, state: CaseState): boolean =>
  (!showPhotos || hideNames) && UNDECIDED.includes(state);

interface Applicant extends Pick<Case, "id" | "candidateId" | "state"> {
  first: string;
  last: string;
  email: string | null;
  photoFileId: string | null;
}

export function asShown(
  veil: Veil,
  applicant: Applicant,
): Pick<CaseSummary, "first" | "last" | "email" | "photoUrl" | "nameless"> {
  const { id, candidateId, state, first, last, email, photoFileId } = applicant;
  const nameless = veil.hideNames && UNDECIDED.includes(state);
  return {
    ...(nameless
      ? { first: "Applicant", last: id.slice(0, 6).toUpperCase(), email: "" }
      : { first, last, email: email ?? "" }),
    photoUrl: hidesPhoto(veil, state) ? null : photoUrl({ id: candidateId, photoFileId }),
    nameless,
  };
}

/** A resume, a link or an attached file would give the name away. */
export function withoutName(
  application: NonNullable<CaseDetails["application"]>,
): NonNullable<CaseDetails["application"]> {
  const fields = application.fields.filter(({ type }) => !["file", "phone", "address"].includes(type));
  return { ...application, phone: undefined, links: [], resume: null, fields };
}
