import type { AppLoadContext } from "react-router";
import { redirect } from "react-router";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Standing } from "~/features/reports/schemas";

export interface OwnRecord {
  profile: CandidateProfile;
  welcomed: boolean;
  extras: { label: string; value: number | null }[];
  standing: Standing;
}

export async function loadOwnRecord({ api }: AppLoadContext): Promise<OwnRecord> {
  const id = (await api.auth.getSession()).user?.candidateId;
  if (!id) throw redirect("/");
  return { ...(await api.profile.getOwnProfile()), standing: await api.reports.getStanding({ id }) };
}
