/** The file's id is in the address so that a new photo gets a new one. */
export function photoUrl(candidate: { id: string; photoFileId: string | null }): string | null {
  return candidate.photoFileId && `/api/v1/candidates/${candidate.id}/photo?v=${candidate.photoFileId}`;
}
