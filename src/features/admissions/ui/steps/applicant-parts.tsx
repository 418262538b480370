import { IconFileUpload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { ApplicantStatus } from "~/features/admissions/steps/status-schemas";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { Disclosure } from "~/ui/disclosure";
import type { FormState } from "~/ui/forms/action-form";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { useMoney } from "~/ui/use-money";
import classes from "./steps.module.css";

type Asked = NonNullable<ApplicantStatus["current"]>["documents"][number];

/** It is sent as soon as it is chosen. The page's action handles the intent "upload". */
export function AskedDocument({ document: { itemId, label, state, name, reason } }: { document: Asked }): ReactNode {
  const form = useActionForm("upload");
  if (state === "accepted")
    return (
      <Notice tone="good" title={label}>
        <p>
          <Trans>Checked and accepted.</Trans>
        </p>
      </Notice>
    );
  return (
    <ActionForm form={form} multipart values={{ itemId }}>
      {state === "returned" && (
        <Notice tone="warm">{t`We need “${{ document: label }}” again: ${{ reason: reason ?? "" }}`}</Notice>
      )}
      <DropBox
        key={`${state} ${name} ${form.problem?.message}`}
        name="file"
        label={label}
        description={state === "sent" ? t`We have it, and will check it. You can still replace it.` : undefined}
        {...ANSWER_FILES}
        maxBytes={LIMITS.documentBytes}
        icon={IconFileUpload}
        error={form.field("file").error}
        status={form.pending ? t`Uploading your files…` : state === "sent" ? (name ?? undefined) : undefined}
        onChoose={(file) => file && form.element.current?.requestSubmit()}
      />
    </ActionForm>
  );
}

/** The page's action handles the intent "accept". */
export function AcceptForm({
  offer: { agreement, digest, deposit },
  ...state
}: {
  offer: NonNullable<ApplicantStatus["offer"]>;
  form?: FormState;
}): ReactNode {
  const amount = useMoney()(deposit?.amountCents ?? 0);
  if (deposit)
    return (
      <>
        <Text>
          {agreement
            ? t`A deposit of ${amount} keeps your seat. Afterwards, come back here to sign the agreement.`
            : t`A deposit of ${amount} accepts your seat.`}
        </Text>
        {/* A whole load, since only the payment pages' security policy lets Stripe in. */}
        <Button component={Link} to={`/purchase/${deposit.purchaseId}`} size="md" reloadDocument>
          <Trans>Pay the deposit</Trans>
        </Button>
      </>
    );
  return (
    <ActionForm {...state} intent="accept" values={{ digest }}>
      {agreement && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
          <section className={classes.agreement} aria-label={t`Agreement`} tabIndex={0}>
            {agreement}
          </section>
          <TextField
            name="signedName"
            label={t`Your full name`}
            description={t`Typing it signs the agreement above. You get a copy as a PDF.`}
            autoComplete="off"
          />
        </>
      )}
      <SubmitButton size="md">{agreement ? t`Sign and accept my seat` : t`Accept your seat`}</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "decline". */
export function DeclineForm(): ReactNode {
  return (
    <Disclosure label={t`Can't make it?`}>
      <ActionForm intent="decline">
        <Text size="sm">
          <Trans>It goes to somebody else, and this cannot be undone. To keep it, just close this page.</Trans>
        </Text>
        <SubmitButton color="red" w="fit-content">
          <Trans>Yes, decline</Trans>
        </SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}
