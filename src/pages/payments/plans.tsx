import type { ReactNode } from "react";
import { Link } from "react-router";
import { INTERVALS } from "~/features/payments/labels";
import type { Fund } from "~/features/payments/ledger-schemas";
import { fundInput, planTemplateInput } from "~/features/payments/ledger-schemas";
import type { AccountChoices } from "~/features/payments/ui/account-tools";
import { TermsFields } from "~/features/payments/ui/account-tools";
import type { ProgrammeSettings } from "~/features/school/programme-schemas";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { MoneyField } from "~/ui/forms/money-field";
import { withMoneyForm } from "~/ui/forms/money-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/plans";
import { PaymentsHeader } from "./admin-parts";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<AccountChoices & { programmes: ProgrammeSettings[] }> {
  return {
    templates: (await api.ledger.listPlanTemplates()).items,
    funds: (await api.ledger.listFunds()).items,
    programmes: (await api.training.listProgrammeSettings()).items.filter(({ priceCents }) => priceCents > 0),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { ledger } = args.context.api;
  return submitForm(args, {
    template: withMoneyForm(args.context, planTemplateInput, ledger.addPlanTemplate),
    deleteTemplate: withForm(byId, ledger.deletePlanTemplate),
    fund: withMoneyForm(args.context, fundInput, ledger.saveFund),
    deleteFund: withForm(byId, ledger.deleteFund),
  });
}

function FundForm({ fund, onDone }: { fund?: Fund; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent="fund"
      values={fund ? { id: fund.id } : {}}
      editing={fund && pickParts(fund, "name", "budgetCents")}
      onDone={onDone}
    >
      <TextField
        name="name"
        label="Name"
        description="Students see it on their statement."
        defaultValue={fund?.name}
        autoComplete="off"
      />
      <MoneyField name="budgetCents" label="Budget" cents={fund?.budgetCents} />
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}

export default function PlansAndFunds({
  loaderData: { templates, funds, programmes },
}: Route.ComponentProps): ReactNode {
  const formatCents = useMoney();
  const addPlan = (
    <May to="payments.setup">
      <FormDialog title="Add a plan" trigger={openButton("Add a plan")}>
        {(close) => (
          <ActionForm intent="template" onDone={close}>
            <SelectField
              name="course"
              label="Program"
              options={programmes.map(({ code, name, priceCents }) => ({
                value: code,
                label: `${name}, ${formatCents(priceCents)}`,
              }))}
            />
            <TextField name="name" label="Name" autoComplete="off" />
            <TermsFields seatLabel="Every seat that is offered comes with it, and its deposit accepts the seat" />
            <SubmitButton>Add</SubmitButton>
          </ActionForm>
        )}
      </FormDialog>
    </May>
  );
  const addFund = (
    <May to="payments.setup">
      <FormDialog title="Add a fund" trigger={openButton("Add a fund")}>
        {(close) => <FundForm onDone={close} />}
      </FormDialog>
    </May>
  );
  return (
    <>
      <PaymentsHeader
        title="Plans and funds"
        lead="Give a plan or a scholarship on the Payments tab of a person's record."
      />
      <Stack maw="52rem">
        <Panel title="Payment plans" aside={addPlan}>
          {templates.length === 0 && (
            <Text c="dimmed">None yet. One person can also be given a plan of their own.</Text>
          )}
          <Lines label="Plans">
            {templates.map(({ id, name, courseName, depositCents, count, every, acceptsSeat }) => (
              <Line
                key={id}
                title={name}
                detail={[
                  courseName,
                  depositCents > 0 && `${formatCents(depositCents)} deposit`,
                  `${count} installments, ${INTERVALS[every].toLowerCase()}`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              >
                {acceptsSeat && <Tag>With every seat</Tag>}
                <May to="payments.setup">
                  <DeleteButton id={id} intent="deleteTemplate" what={name}>
                    Whoever has it keeps it.{" "}
                  </DeleteButton>
                </May>
              </Line>
            ))}
          </Lines>
        </Panel>
        <Panel title="Scholarship funds" aside={addFund}>
          {funds.length === 0 && <Text c="dimmed">None yet. A fund has a budget, which its awards cannot exceed.</Text>}
          <Lines label="Funds">
            {funds.map((fund) => (
              <Line
                key={fund.id}
                title={<Link to={`/admin/payments/ledger?${new URLSearchParams({ q: fund.name })}`}>{fund.name}</Link>}
                detail={`${fund.people} ${fund.people === 1 ? "person" : "people"}`}
              >
                {formatCents(fund.leftCents)} left of {formatCents(fund.budgetCents)}
                <May to="payments.setup">
                  <EditDialog what={fund.name}>{(close) => <FundForm fund={fund} onDone={close} />}</EditDialog>
                  {fund.people === 0 && <DeleteButton id={fund.id} intent="deleteFund" what={fund.name} />}
                </May>
              </Line>
            ))}
          </Lines>
        </Panel>
      </Stack>
    </>
  );
}
