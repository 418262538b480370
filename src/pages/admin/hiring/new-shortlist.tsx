import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { MOST_SHORTLISTED, SHORTLISTS_PAGE } from "~/features/openings/labels";
import { type ShortlistChoice, shortlistChoiceQuery, shortlistInput } from "~/features/openings/shortlist-schemas";
import { loadCompanies, loadProgrammeOptions } from "~/pages/employer/job-choices";
import { CopyField } from "~/ui/copy-field";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import type { Option } from "~/ui/forms/fields";
import { EmailField, SelectField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { Line, Lines } from "~/ui/lines";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { Columns, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { useSubmissionKey } from "~/ui/use-submission-key";
import type { Route } from "./+types/new-shortlist";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context,
}: Route.LoaderArgs): Promise<{ list: Listing<ShortlistChoice>; companies: Option[]; programmes: Option[] }> {
  return {
    list: await loadListing(request, shortlistChoiceQuery, context.api.shortlists.listShortlistChoices),
    companies: await loadCompanies(context),
    programmes: await loadProgrammeOptions(context),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(shortlistInput, args.context.api.shortlists.sendShortlist));
}

const BACK = { to: SHORTLISTS_PAGE, label: "Shortlists" };

export default function NewShortlist({ loaderData: { list, companies, programmes } }: Route.ComponentProps): ReactNode {
  const organizationId = useSearchParams()[0].get("organizationId") ?? "";
  const [form, id] = [useActionForm<{ url: string }>(), useSubmissionKey()];
  // The choice outlasts searching and paging.
  const [chosen, setChosen] = useState(list.items.filter(({ applied }) => applied).slice(0, MOST_SHORTLISTED));
  const isChosen = (person: ShortlistChoice): boolean => chosen.some((one) => one.id === person.id);
  const toggle = (person: ShortlistChoice): void =>
    setChosen(isChosen(person) ? chosen.filter((one) => one.id !== person.id) : [...chosen, person]);
  if (form.result)
    return (
      <>
        <PageHeader title="The shortlist is ready" back={BACK} />
        <Panel>
          <Text>
            Whoever has this link sees it. If you gave an address, it is in the mail. The link is shown only now.
          </Text>
          <CopyField label="Link to the shortlist" value={form.result.url} />
        </Panel>
      </>
    );
  const side = (
    <Panel title={`${chosen.length} of at most ${MOST_SHORTLISTED} chosen`}>
      <ActionForm form={form} values={{ id }}>
        {chosen.map((person) => (
          <Checkbox
            key={person.id}
            name="candidateIds"
            value={person.id}
            label={person.name}
            checked
            onChange={() => toggle(person)}
          />
        ))}
        <SelectField name="organizationId" label="Company" options={companies} defaultValue={organizationId} />
        <EmailField name="email" label="Mail it to (optional)" autoComplete="off" />
        <TextareaField name="message" label="Message (optional)" description="It stands above the list." rows={3} />
        <SelectField
          name="days"
          label="The link works for"
          placeholder={null}
          defaultValue="14"
          options={[7, 14, 30, 60].map((days) => ({ value: String(days), label: `${days} days` }))}
        />
        <SubmitButton>Send the shortlist</SubmitButton>
      </ActionForm>
    </Panel>
  );
  return (
    <>
      <PageHeader
        title="Send a shortlist"
        lead="Choose among those who are shown to employers, or who applied to that company."
        back={BACK}
      />
      <Columns side={side}>
        <ListView
          list={list}
          searchLabel="Search by name"
          scope={organizationId ? { organizationId } : {}}
          filters={[
            { name: "course", label: "Program", options: [{ value: "", label: "Any program" }, ...programmes] },
          ]}
          empty={<EmptyState icon={IconUsers} title="Nobody is shown to employers yet" />}
        >
          <Panel>
            <Lines label="People">
              {list.items.map((person) => (
                <Line
                  key={person.id}
                  before={
                    <Checkbox
                      aria-label={`Choose ${person.name}`}
                      checked={isChosen(person)}
                      onChange={() => toggle(person)}
                    />
                  }
                  title={person.name}
                  detail={[person.courseName, person.location].filter(Boolean).join(" · ")}
                >
                  {person.applied && <Tag tone="good">Applied</Tag>}
                </Line>
              ))}
            </Lines>
          </Panel>
        </ListView>
      </Columns>
    </>
  );
}
