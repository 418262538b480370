import { IconLink } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { LINK_STATES } from "~/features/payments/labels";
import {
  type FeeOffer,
  feeForm,
  instructionsEdit,
  linkInput,
  linkQuery,
  type PurchaseLink,
} from "~/features/payments/schemas";
import { type Catalogue, LinkForm } from "~/features/payments/ui/admin-forms";
import { byId } from "~/platform/fields";
import { asTyped } from "~/platform/money";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { CopyButton } from "~/ui/copy-field";
import { AddDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { withMoneyForm } from "~/ui/forms/money-form";
import { SaveButton } from "~/ui/forms/save-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { May, PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag, type Tone } from "~/ui/tag";
import { useMoney } from "~/ui/use-money";
import type { Route } from "./+types/links";
import { loadCatalogue, Payer, PaymentsHeader } from "./admin-parts";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context }: Route.LoaderArgs): Promise<{
  list: Listing<PurchaseLink>;
  catalogue: Catalogue;
  fee: FeeOffer;
  instructions: string;
}> {
  const { payments } = context.api;
  return {
    list: await loadListing(request, linkQuery, payments.listPurchaseLinks),
    catalogue: await loadCatalogue(context),
    fee: await payments.getFee(),
    ...(await payments.getPaymentInstructions()),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { payments } = args.context.api;
  return submitForm(args, {
    add: withMoneyForm(args.context, linkInput, payments.createPurchaseLink),
    mail: withForm(byId, payments.mailPurchaseLink),
    revoke: withForm(byId, payments.revokePurchaseLink),
    instructions: withForm(instructionsEdit, payments.setPaymentInstructions),
    fee: withMoneyForm(args.context, feeForm, payments.setFeePurpose),
  });
}

const TONES: Partial<Record<PurchaseLink["state"], Tone>> = {
  paid: "good",
  open: "warm",
  confirming: "warm",
  review: "bad",
};

function LinkActions({ link: { id, url, state, email } }: { link: PurchaseLink }): ReactNode {
  const mailing = useActionForm("mail");
  if (state === "refunded" || state === "paid" || state === "expired" || state === "revoked") return null;
  return (
    <Group gap={6} wrap="nowrap">
      <CopyButton value={url} size="xs" />
      <ActionForm form={mailing} values={{ id }}>
        <SubmitButton variant="default" size="xs">
          {mailing.result ? "Mailed" : "Mail"}
        </SubmitButton>
      </ActionForm>
      <ConfirmDialog
        intent="revoke"
        values={{ id }}
        question={`Revoke the link for ${email}?`}
        done="The link can no longer be paid."
        confirmLabel="Revoke"
        destructive
        trigger={openButton("Revoke")}
      >
        It can then no longer be paid. You can make a new one.
      </ConfirmDialog>
    </Group>
  );
}

export default function PurchaseLinks({
  loaderData: { list, catalogue, fee, instructions },
}: Route.ComponentProps): ReactNode {
  const { currency } = useSchool();
  const formatCents = useMoney();
  return (
    <>
      <PaymentsHeader title="Purchase links" lead="Each lets one person pay for one program, once.">
        <ExportButton from="/api/v1/purchase-links/export" />
        <May to="payments.manage">
          <AddDialog label="Make a purchase link">{(close) => <LinkForm {...catalogue} onDone={close} />}</AddDialog>
        </May>
      </PaymentsHeader>
      {!fee.publishableKey && (
        <Notice tone="warm" title="Card payment is not set up">
          Buyers see the price, how to reach you and your instructions.{" "}
          <PageLink to="/admin/health">System health</PageLink> says how to take cards.
        </Notice>
      )}
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={[filterOf("state", "Status", "Any status", LINK_STATES)]}
        empty={<EmptyState icon={IconLink} title="No purchase links yet" />}
      >
        <DataTable
          caption="Purchase links"
          rows={list.items}
          columns={{
            For: Payer,
            Program: ({ courseName, cohort }) => cohort ?? courseName,
            Amount: ({ amountCents }) => formatCents(amountCents),
            Status: ({ state, expiresOn, forPlan }) => (
              <>
                <Tag tone={TONES[state]}>{LINK_STATES[state]}</Tag>
                <Text size="sm" c="dimmed">
                  {forPlan && "Payment plan"}
                  {state === "open" && expiresOn && `Until ${formatDate(expiresOn)}`}
                </Text>
              </>
            ),
            Actions: (link) => (
              <May to="payments.manage">
                <LinkActions link={link} />
              </May>
            ),
          }}
        />
      </ListView>
      <May to="payments.setup">
        <Panel title="Paying without a card">
          <ActionForm intent="instructions" editing={{ instructions }}>
            <TextareaField
              name="instructions"
              label="How to pay (optional)"
              description="Your bank details, for example. Every purchase link shows this. Record the payment under Orders when it arrives."
              rows={3}
              defaultValue={instructions}
            />
            <SaveButton>Save instructions</SaveButton>
          </ActionForm>
        </Panel>
      </May>
      <May to="payments.setup">
        <Panel title={fee.amountCents > 0 ? `The ${formatCents(fee.amountCents)} fee` : "A fee"}>
          <Text size="sm" c="dimmed">
            {fee.amountCents > 0 ? (
              <>
                Anybody can pay it at <a href="/payment">/payment</a>. It buys no seat.
              </>
            ) : (
              "You take none. With an amount, anybody can pay it by card. It buys no seat."
            )}
          </Text>
          <ActionForm intent="fee" editing={{ purpose: fee.purpose, amountCents: fee.amountCents }}>
            <FieldRow>
              <TextField name="purpose" label="What it is for" defaultValue={fee.purpose} />
              <TextField
                name="amountCents"
                label="Fee (empty for none)"
                inputMode="decimal"
                defaultValue={fee.amountCents ? asTyped(fee.amountCents, currency) : ""}
              />
            </FieldRow>
            <SaveButton>Save</SaveButton>
          </ActionForm>
        </Panel>
      </May>
    </>
  );
}
