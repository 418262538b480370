import { IconBriefcase } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type BoardJob, boardQuery } from "~/features/openings/schemas";
import { BoardCards, SearchTabs } from "~/features/openings/ui/board-parts";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { WORKPLACES } from "~/features/talent/labels";
import { useViewer } from "~/pages/viewer";
import { t } from "~/platform/macros";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm } from "~/ui/forms/submit-form";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/jobs";
import { applyingForms } from "./applying-forms";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<BoardJob>> {
  return loadListing(request, boardQuery, api.openings.listBoard);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, applyingForms(args.context));
}

export default function Jobs({ loaderData: list }: Route.ComponentProps): ReactNode {
  const { isTrainee } = useViewer();
  return (
    <>
      <PageHeader
        title={t`Jobs`}
        lead={t`Those that suit you best come first, with the same reasons that the company gets.`}
      />
      <SearchTabs />
      <ListView
        list={list}
        searchLabel={t`Search by title, company, place or skill`}
        filters={[
          filterOf("workplace", t`Workplace`, t`Any workplace`, WORKPLACES),
          filterOf("employmentType", t`Employment type`, t`Any type`, EMPLOYMENT_TYPES),
        ]}
        empty={
          <EmptyState icon={IconBriefcase} title={t`No open jobs right now`}>
            {isTrainee
              ? t`They appear here as companies and the school post them.`
              : t`The jobs here are for students and graduates.`}
          </EmptyState>
        }
      >
        <BoardCards jobs={list.items} />
      </ListView>
    </>
  );
}
