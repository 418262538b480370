import { IconBuilding } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { organizationPath } from "~/features/accounts/paths";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import { colleagueOptions } from "~/features/desk/ui/colleagues";
import { COMPANIES, PARTNER_KINDS } from "~/features/partners/labels";
import type { ListedPartner } from "~/features/partners/schemas";
import { companyQuery, organizationInput } from "~/features/partners/schemas";
import { AddDialog } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import type { Option } from "~/ui/forms/fields";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { May, PageButton } from "~/ui/rights";
import { usePart } from "~/ui/school";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/directory";
import { PartnerTabs } from "./partner-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<ListedPartner>; colleagues: ListedColleague[] }> {
  return {
    list: await loadListing(request, companyQuery, api.partners.listCompanies),
    colleagues: (await api.staff.listColleagues()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { addOrganization } = args.context.api.partners;
  return submitForm(
    args,
    withForm(organizationInput, async (input) => redirect(organizationPath((await addOrganization(input)).id))),
  );
}

function AddForm({ owners }: { owners: Option[] }): ReactNode {
  const form = useActionForm();
  const hasUniversities = usePart("universities");
  return (
    <ActionForm form={form} done="The partner is added.">
      <TextField name="name" label="Name" autoComplete="off" data-autofocus />
      {form.problem?.code === "CONFLICT" && (
        <CheckboxField name="namesake" label="It is another one of the same name" />
      )}
      <FieldRow>
        {hasUniversities ? (
          <SelectField name="kind" label="Type" placeholder={null} options={optionsOf(PARTNER_KINDS)} />
        ) : (
          <input type="hidden" name="kind" value="company" />
        )}
        <SelectField name="ownerId" label="Owner" placeholder="Nobody" options={owners} />
      </FieldRow>
      <TextField name="website" label="Website (optional)" inputMode="url" autoComplete="off" />
      <SubmitButton size="md">Add</SubmitButton>
    </ActionForm>
  );
}

export default function Directory({ loaderData: { list, colleagues } }: Route.ComponentProps): ReactNode {
  const owners = colleagueOptions(colleagues, "hiring.read");
  const hasUniversities = usePart("universities");
  return (
    <>
      <PageHeader title={COMPANIES.label} lead="With or without a login.">
        <ExportButton from="/api/v1/partner-organizations/export" />
        <PageButton to="/admin/partners/import" variant="default">
          Import a spreadsheet
        </PageButton>
        <May to="partners.manage">
          <AddDialog label="Add organization">{() => <AddForm owners={owners} />}</AddDialog>
        </May>
      </PageHeader>
      <PartnerTabs />
      <ListView
        list={list}
        searchLabel="Search by name or contact"
        filters={[
          ...(hasUniversities ? [filterOf("kind", "Type", "All types", PARTNER_KINDS)] : []),
          {
            name: "ownerId",
            label: "Owner",
            options: [...optionsOf({ "": "Any owner", me: "Mine", none: "No owner" }), ...owners],
          },
        ]}
        empty={
          <EmptyState icon={IconBuilding} title="No organizations yet">
            Add the ones that you talk to, or import your spreadsheet of them.
          </EmptyState>
        }
      >
        <DataTable
          caption={COMPANIES.label}
          rows={list.items}
          columns={{
            Name: ({ id, name, approved }) => (
              <>
                <Link to={organizationPath(id)}>
                  <strong>{name}</strong>
                </Link>{" "}
                {!approved && <Tag tone="warm">Not approved</Tag>}
              </>
            ),
            Type: hasUniversities && (({ kind }) => PARTNER_KINDS[kind]),
            Owner: ({ owner }) => owner?.name,
            Contacts: ({ contacts, logins }) => contacts + logins,
            "With a login": ({ logins }) => logins,
            Hires: ({ hires }) => hires,
          }}
        />
      </ListView>
    </>
  );
}
