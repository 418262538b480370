const about = (requirementId?: string): string =>
  requirementId ? `&requirement=${encodeURIComponent(requirementId)}` : "";

export function profilePath(id: string, requirementId?: string): string {
  return `/candidate_profile?id=${id}${about(requirementId)}`;
}

export function hirePath(id: string, requirementId?: string, role?: string): string {
  return `/Hire_Candidates_Now?id=${id}${about(requirementId)}${role ? `&role=${encodeURIComponent(role)}` : ""}`;
}

export function comparePath(ids: string[], requirementId?: string): string {
  return `/compare_candidates?ids=${ids.join(",")}${about(requirementId)}`;
}

export function matchesPath(requirementId: string): string {
  return `/Hiring_Requirements/${encodeURIComponent(requirementId)}/matches`;
}
