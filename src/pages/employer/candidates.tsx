import { IconStar } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { hideNamesInput, saveInput } from "~/features/talent/schemas";
import { CandidateSearch } from "~/features/talent/ui/candidate-search";
import { HideNamesSwitch } from "~/features/talent/ui/hide-names-switch";
import { pathOf } from "~/pages/own-address";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/candidates";
import { loadSearch, type SearchListing } from "./search-listing";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(args: Route.LoaderArgs): Promise<SearchListing & { savedOnly: boolean }> {
  const savedOnly = pathOf(args.request) === "/Saved_Candidates";
  return { savedOnly, ...(await loadSearch(args, savedOnly)) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    save: withForm(saveInput, args.context.api.talent.setSaved),
    hideNames: withForm(hideNamesInput, args.context.api.finding.setHideNames),
  });
}

const NONE_SAVED = (
  <EmptyState icon={IconStar} title="Nobody saved yet">
    Press the star on <Link to="/View_Candidates">a candidate</Link> to keep them here.
  </EmptyState>
);

export default function Candidates({ loaderData: { savedOnly, ...listing } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={savedOnly ? "Saved Candidates" : "Manage Your Candidates"}
        lead="Every grade was earned in the school's own coursework."
      >
        <HideNamesSwitch checked={listing.hideNames} />
      </PageHeader>
      <CandidateSearch {...listing} savedOnly={savedOnly} empty={savedOnly ? NONE_SAVED : undefined} />
    </>
  );
}
