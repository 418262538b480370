import type { ReactNode } from "react";
import { Link, redirect, useSearchParams } from "react-router";
import { ProfileView } from "~/features/candidates/ui/profile-view";
import type { CandidateProfile } from "~/features/candidates/views";
import { hirePath, matchesPath } from "~/features/talent/paths";
import { saveInput } from "~/features/talent/schemas";
import { SaveStar } from "~/features/talent/ui/save-star";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/profile";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<CandidateProfile> {
  const id = new URL(request.url).searchParams.get("id");
  if (!id) throw redirect("/View_Candidates");
  return api.candidates.getProfile({ id });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { save: withForm(saveInput, args.context.api.talent.setSaved) });
}

export default function Profile({ loaderData: profile }: Route.ComponentProps): ReactNode {
  const requirementId = useSearchParams()[0].get("requirement") ?? undefined;
  const back = requirementId
    ? { to: matchesPath(requirementId), label: "Matches" }
    : { to: "/View_Candidates", label: "Candidates" };
  return (
    <>
      <PageHeader title="Candidate Profile" back={back} />
      <ProfileView profile={profile}>
        <Button component={Link} to={hirePath(profile.id, requirementId)} size="md">
          Submit Hiring Request
        </Button>
        <SaveStar candidate={profile} />
      </ProfileView>
    </>
  );
}
