import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { data } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import {
  CHARGE_KINDS,
  CHARGING_NEEDS,
  type ChargeKind,
  FUNDER_REPORT_PAGE,
  FUNDERS_PAGE,
} from "~/features/funders/labels";
import { type Chargeable, chargeInput, chargeQuery, type Grant } from "~/features/funders/schemas";
import { formatPrice } from "~/platform/money";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type Option, optionsOf, SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { Controls } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { SelectionBar, useSelection } from "~/ui/lists/selection";
import { PageButton, PageLink, useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/grant";

export { clientAction } from "~/ui/forms/client-action";

const listed = chargeQuery.omit({ grantId: true });

export async function loader({
  request,
  params: { grantId },
  context: { api },
}: Route.LoaderArgs): Promise<{ grant: Grant; kind: ChargeKind; cohorts: Option[]; list: Listing<Chargeable> }> {
  const grant = (await api.funders.listFunders()).items
    .flatMap(({ grants }) => grants)
    .find(({ id }) => id === grantId);
  if (!grant) throw data(null, { status: 404 });
  const cohorts = (await api.reportFrame.getFilterChoices()).cohorts.map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  const list = await loadListing(request, listed, (query) => api.funders.listChargeables({ ...query, grantId }));
  return { grant, cohorts, list, kind: readQuery(request, listed).kind };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { chargeToGrant, takeOffGrant } = args.context.api.funders;
  return submitForm(args, {
    charge: withForm(chargeInput, chargeToGrant),
    takeOff: withForm(chargeInput, takeOffGrant),
  });
}

export default function GrantCharges({ loaderData: { grant, kind, cohorts, list } }: Route.ComponentProps): ReactNode {
  const [{ currency }, may] = [useSchool(), useMay()];
  const selection = useSelection(list.items, ({ name, what }) => `${name}, ${what}`);
  const kinds = optionsOf(CHARGE_KINDS).filter(({ value }) => may(CHARGING_NEEDS[value as ChargeKind]));
  const states = { "": "Charged or not", true: "Charged", false: "Not charged" };
  const act = (intent: string, label: string, done: string): ReactNode => (
    <ActionForm intent={intent} values={{ kind }} done={done} onDone={selection.clear}>
      {selection.selected.map(({ id }) => (
        <input key={id} type="hidden" name="ids" value={id} />
      ))}
      <SubmitButton size="xs" variant={intent === "charge" ? "filled" : "default"}>
        {label}
      </SubmitButton>
    </ActionForm>
  );
  return (
    <>
      <PageHeader
        title={grant.name}
        lead={`What ${grant.funder} pays for, from ${formatDate(grant.startsOn)} to ${formatDate(grant.endsOn)}. Charging somebody counts all their seats in that program within these dates, at any campus.`}
        back={{ to: FUNDERS_PAGE, label: "Funders and grants" }}
      >
        <PageButton to={`${FUNDER_REPORT_PAGE}?grantId=${grant.id}`} variant="default">
          Its report
        </PageButton>
        <ConfirmDialog
          intent="charge"
          values={{ kind }}
          question={`Charge a cohort's ${CHARGE_KINDS[kind].toLowerCase()}?`}
          confirmLabel="Charge"
          done="Charged."
          trigger={openButton("Charge a cohort", { variant: "filled", size: "sm" })}
        >
          <SelectField
            name="cohortId"
            label="Cohort"
            description="Whoever joins it later is not charged by this."
            options={cohorts}
          />
        </ConfirmDialog>
      </PageHeader>
      <Controls
        searchLabel="Search by name or email"
        filters={[
          { name: "kind", label: "What", options: kinds },
          { name: "cohortId", label: "Cohort", options: [{ value: "", label: "All cohorts" }, ...cohorts] },
          { name: "charged", label: "Charged", options: optionsOf(states) },
        ]}
      />
      {list.total === 0 ? (
        <Panel>
          <EmptyState icon={IconUsers} title="Nothing to charge">
            Only what lies within the grant's dates is listed.
          </EmptyState>
        </Panel>
      ) : (
        <>
          <SelectionBar selection={selection}>
            {act("charge", "Charge to this grant", "Charged.")}
            {act("takeOff", "Take off", "Taken off.")}
          </SelectionBar>
          <DataTable
            caption={CHARGE_KINDS[kind]}
            rows={list.items}
            selection={selection}
            columns={{
              Name: ({ candidateId, name }) => <PageLink to={recordPath(candidateId)}>{name}</PageLink>,
              [kind === "enrollment" ? "Cohort" : "What"]: ({ what }: Chargeable) => what,
              Date: ({ on }) => formatDate(on),
              Amount: kind !== "enrollment" && (({ cents }) => formatPrice(cents ?? 0, currency)),
              "Charged to": ({ charged, otherGrants }) => (
                <Group gap={6}>
                  {charged && <Tag tone="good">This grant</Tag>}
                  {otherGrants.map((name) => (
                    <Tag key={name}>{name}</Tag>
                  ))}
                  {!charged && otherGrants.length === 0 && "Nobody"}
                </Group>
              ),
            }}
          />
          <Pager list={list} />
        </>
      )}
    </>
  );
}
