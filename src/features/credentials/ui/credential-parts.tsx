import { IconFileText } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { credentialLine } from "~/features/candidates/ui/credential-list";
import type { CredentialState } from "~/features/credentials/labels";
import { CREDENTIAL_STATES } from "~/features/credentials/labels";
import type { OutsideCredential } from "~/features/credentials/schemas";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { ConfirmDialog, DeleteButton } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import type { Tone } from "~/ui/tag";
import { Tag } from "~/ui/tag";

const TONES: Record<CredentialState, Tone> = {
  waiting: "warm",
  confirmed: "good",
  expired: "neutral",
  declined: "bad",
};

export function CredentialTag({ state }: { state: CredentialState }): ReactNode {
  return <Tag tone={TONES[state]}>{CREDENTIAL_STATES[state]}</Tag>;
}

export function CredentialProof({ proofUrl, fileUrl }: OutsideCredential): ReactNode {
  return (
    <>
      {fileUrl && (
        <a href={fileUrl} target="_blank" rel="noopener">
          <Trans>Proof</Trans>
        </a>
      )}{" "}
      {proofUrl && (
        <a href={proofUrl} target="_blank" rel="noreferrer nofollow ugc">
          {new URL(proofUrl).host}
        </a>
      )}
    </>
  );
}

function FactFields({ stored }: { stored?: OutsideCredential }): ReactNode {
  return (
    <>
      <TextField
        name="name"
        label={t`Name of the credential`}
        autoComplete="off"
        defaultValue={stored?.name}
        data-autofocus
      />
      <TextField
        name="issuer"
        label={t`Issued by (optional)`}
        autoComplete="off"
        defaultValue={stored?.issuer ?? undefined}
      />
      <FieldRow>
        <TextField name="earnedOn" type="date" label={t`Earned on`} defaultValue={stored?.earnedOn} />
        <TextField
          name="expiresOn"
          type="date"
          label={t`Valid until (optional)`}
          defaultValue={stored?.expiresOn ?? undefined}
        />
      </FieldRow>
    </>
  );
}

function CredentialForm({ id, onDone }: { id: string; onDone(): void }): ReactNode {
  const form = useActionForm("addCredential");
  const [file, setFile] = useState<File>();
  return (
    <ActionForm form={form} values={{ id }} multipart onDone={onDone}>
      <FactFields />
      <DropBox
        name="file"
        label={t`Proof`}
        {...ANSWER_FILES}
        maxBytes={LIMITS.documentBytes}
        icon={IconFileText}
        error={form.field("file").error}
        status={file?.name}
        onChoose={setFile}
      />
      <TextField
        name="proofUrl"
        label={t`Or a link that proves it`}
        inputMode="url"
        autoCapitalize="none"
        placeholder="https://"
      />
      <SubmitButton>
        <Trans>Save</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intents "confirmCredential" and "declineCredential". @english */
export function CredentialDecisions({ stored }: { stored: OutsideCredential }): ReactNode {
  const { id: credentialId, name, state, candidate, skills } = stored;
  const verb = state === "confirmed" || state === "expired" ? "Edit" : "Confirm";
  return (
    <May to="hiring.manage">
      <FormDialog
        title={`${name} of ${candidate.name}`}
        trigger={openButton(verb, { "aria-label": `${verb}: ${name} of ${candidate.name}` })}
      >
        {(close) => (
          <ActionForm
            intent="confirmCredential"
            values={{ credentialId, ...(state === "declined" && { overrule: "on" }) }}
            done="The credential is confirmed."
            onDone={close}
          >
            <Group gap="sm">
              <CredentialProof {...stored} />
            </Group>
            <FactFields stored={stored} />
            <TextField
              name="skills"
              label="Counts for these skills (optional)"
              description="With commas between them. Without any, it counts for every skill that is a word of its name."
              defaultValue={skills.join(", ")}
            />
            <SubmitButton>Confirm</SubmitButton>
          </ActionForm>
        )}
      </FormDialog>
      {state !== "declined" && (
        <ConfirmDialog
          intent="declineCredential"
          values={{ credentialId }}
          question={`Decline ${name}?`}
          done="They are told why."
          confirmLabel="Decline"
          trigger={openButton("Decline", { "aria-label": `Decline: ${name} of ${candidate.name}` })}
        >
          <TextareaField name="reason" label="Why" description={`${candidate.name} is mailed this.`} rows={2} />
        </ConfirmDialog>
      )}
    </May>
  );
}

/** One person's. The page's action handles the intents "addCredential" and "deleteCredential". */
export function CredentialsPanel({
  id,
  items,
  editable,
  decisions,
}: {
  id: string;
  items: OutsideCredential[];
  editable: boolean;
  decisions?(stored: OutsideCredential): ReactNode;
}): ReactNode {
  const add = (
    <FormDialog title={t`Add a credential`} trigger={openButton(t`Add a credential`)}>
      {(close) => <CredentialForm id={id} onDone={close} />}
    </FormDialog>
  );
  return (
    <Panel title={t`Outside credentials`} aside={editable && add}>
      <Text size="sm" c="dimmed">
        <Trans>
          Such as CompTIA A+. Once the school has confirmed one, employers see it and it counts in matching.
        </Trans>
      </Text>
      {items.length > 0 && (
        <Lines label={t`Outside credentials`}>
          {items.map((one) => (
            <Line
              key={one.id}
              title={one.name}
              detail={
                <>
                  {[credentialLine(one), one.declinedBecause].filter(Boolean).join(" · ")} <CredentialProof {...one} />
                </>
              }
            >
              <CredentialTag state={one.state} />
              {decisions?.(one)}
              {editable && <DeleteButton id={one.id} name="credentialId" intent="deleteCredential" what={one.name} />}
            </Line>
          ))}
        </Lines>
      )}
    </Panel>
  );
}
