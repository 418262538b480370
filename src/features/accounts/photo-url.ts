/** The file's id is in the address so that a new photo gets a new one. */
export function photoUrl(
  owner: { id: string; photoFileId: string | null },
  kind: "candidates" | "users" | "mentors" = "candidates",
): string | null {
  return owner.photoFileId && `/api/v1/${kind}/${owner.id}/photo?v=${owner.photoFileId}`;
}
