import { IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Audience } from "~/features/candidates/labels";
import { ConsentSwitch } from "~/features/candidates/ui/consent-switch";
import { ANSWER_DAYS, CONSENT_REASONS, CONSENT_WAYS, OPENINGS, TERMS_OCCASIONS } from "~/features/privacy/labels";
import type { OwnPrivacy } from "~/features/privacy/schemas";
import { msg, Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { worded } from "~/platform/words";
import { Disclosure } from "~/ui/disclosure";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { DatedList } from "./dated-list";

// The page's action handles the intents "consent", "erase" and "withdraw".

const SHOWN_TO: Record<Audience, string> = worded({ employers: msg`employers`, university: msg`your university` });

export function ConsentsPanel({ privacy: { sharing, consents, termsAccepted } }: { privacy: OwnPrivacy }): ReactNode {
  if (!sharing) return null;
  const history = [
    ...consents.map(({ audience, granted, via, reason, at }) => ({
      title: granted ? t`Yes to being shown to ${SHOWN_TO[audience]}` : t`No to being shown to ${SHOWN_TO[audience]}`,
      detail: reason ? CONSENT_REASONS[reason] : CONSENT_WAYS[via],
      at,
    })),
    ...termsAccepted.map(({ occasion, at }) => ({
      title: t`Accepted the terms and the privacy policy`,
      detail: TERMS_OCCASIONS[occasion],
      at,
    })),
  ];
  return (
    <Panel title={t`Your consents`}>
      <ConsentSwitch audience="employers" granted={sharing.employers} />
      <ConsentSwitch audience="university" granted={sharing.university} />
      <DatedList label={t`History of your consents`} items={history.sort((a, b) => +b.at - +a.at)} />
    </Panel>
  );
}

export function OpeningsPanel({ privacy: { sharing, openings, moreOpenings } }: { privacy: OwnPrivacy }): ReactNode {
  if (!sharing) return null;
  return (
    <Panel title={t`Who has looked`}>
      <Text size="sm" c="dimmed">
        {openings.length > 0
          ? t`Partners of the school, with their last look on each day.`
          : t`No partner of the school has opened your profile.`}
        {moreOpenings && ` ${t`Earlier ones are in your download.`}`}
      </Text>
      <DatedList
        label={t`Openings of your profile`}
        items={openings.map(({ organization, action, at }) => ({ title: organization, detail: OPENINGS[action], at }))}
      />
    </Panel>
  );
}

export function DownloadPanel({ from }: { from: string }): ReactNode {
  return (
    <Panel title={t`Download your data`}>
      <Text size="sm" c="dimmed">
        <Trans>One ZIP archive with what we hold about you, as readable text, and your files.</Trans>
      </Text>
      <Button component="a" href={from} download w="fit-content" leftSection={<IconDownload size={17} aria-hidden />}>
        <Trans>Download</Trans>
      </Button>
    </Panel>
  );
}

export function ErasurePanel({ privacy: { request, sharing } }: { privacy: OwnPrivacy }): ReactNode {
  if (request?.state === "open") {
    return (
      <Panel title={t`Erase your data`}>
        <Notice tone="good" title={t`We have your request`}>
          <Trans>
            You asked on <Instant value={request.requestedAt} as="date" />. We will answer by mail, by{" "}
            {formatDate(request.dueOn)}.
          </Trans>
        </Notice>
        <ActionButton intent="withdraw">
          <Trans>Take the request back</Trans>
        </ActionButton>
      </Panel>
    );
  }
  return (
    <Panel title={t`Erase your data`}>
      {request?.state === "declined" && (
        <Notice tone="warm" title={t`Your last request was declined`}>
          {request.reason}
        </Notice>
      )}
      <Text size="sm" c="dimmed">
        {sharing
          ? t`This removes your profile, files, grades and account for good, and ends any training or interviews.`
          : t`This removes what you have sent us, and takes you off the waitlist.`}{" "}
        <Trans>Counts and payment amounts stay, without your name. We answer within {ANSWER_DAYS} days.</Trans>
      </Text>
      <Disclosure label={t`Ask for erasure`}>
        <ActionForm intent="erase" label={t`Ask for erasure`}>
          <TextareaField name="note" label={t`Anything we should know (optional)`} rows={3} mt="xs" />
          <SubmitButton color="red" w="fit-content">
            <Trans>Send the request</Trans>
          </SubmitButton>
        </ActionForm>
      </Disclosure>
    </Panel>
  );
}
