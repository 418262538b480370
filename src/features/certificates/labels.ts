export const certificatePath = (token: string): string => `/certificate/${token}`;

/** For staff. The public page gives no reason. @english */
export const REVOCATIONS = {
  undone: "The graduation was undone",
  corrected: "Replaced by a corrected one",
  merged: "A second one for the same graduation",
  erased: "Erased",
} as const;

/** Opens LinkedIn's form for a certification, filled in. */
export function linkedInAddress(
  { id, url, programme, graduatedOn }: { id: string; url: string; programme: string; graduatedOn: string },
  school: string,
): string {
  const [issueYear = "", month] = graduatedOn.split("-");
  const fields = {
    startTask: "CERTIFICATION_NAME",
    name: programme,
    organizationName: school,
    issueYear,
    issueMonth: String(Number(month)),
    certUrl: url,
    certId: id,
  };
  return `https://www.linkedin.com/profile/add?${new URLSearchParams(fields)}`;
}
