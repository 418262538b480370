import { type ReactNode, useEffect } from "react";
import { useRevalidator } from "react-router";
import { CALENDAR_PROVIDERS, ODD_EVENT_CAUSES } from "~/features/calendars/labels";
import type { CalendarSettings } from "~/features/calendars/schemas";
import { Trans, t } from "~/platform/macros";
import { formatDate, zoneLabel } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { CopyButton } from "~/ui/copy-field";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { ConnectButtons, connectionPitch } from "./calendar-connect";

type Connection = NonNullable<CalendarSettings["connection"]>;

const REFRESH_MS = 3000;
const MAX_REFRESHES = 40;

function ConnectionState({ failure, syncedAt }: Connection): ReactNode {
  if (failure)
    return (
      <Tag tone="bad">
        <Trans>Needs attention</Trans>
      </Tag>
    );
  return syncedAt ? (
    <Tag tone="good">
      <Trans>Connected</Trans>
    </Tag>
  ) : (
    <Tag tone="warm">
      <Trans>Reading your calendar</Trans>
    </Tag>
  );
}

function OddEvents({ oddEvents }: Connection): ReactNode {
  if (oddEvents.length === 0) return null;
  return (
    <Notice tone="warm" title={oddEvents.length === 1 ? t`One event cannot be read` : t`Some events cannot be read`}>
      {oddEvents.map(({ title, day, cause }, index) => (
        <Text key={index} size="sm" my={6}>
          <b>{[title || t`An event with no title`, day && formatDate(day)].filter(Boolean).join(", ")}.</b>{" "}
          {ODD_EVENT_CAUSES[cause]}
        </Text>
      ))}
      <Text size="sm">
        <Trans>The rest is read as usual. Saving such an event again often mends it.</Trans>
      </Text>
    </Notice>
  );
}

function Connected({ connection }: { connection: Connection }): ReactNode {
  const { provider, account, calendar, timeZone, syncedAt, failure } = connection;
  const check = useActionForm("sync");
  const { revalidate } = useRevalidator();
  // A job does the reading, so the page looks again for a while after each request for one.
  const awaited = check.result ?? !(syncedAt || failure);
  useEffect(() => {
    if (!awaited) return;
    let left = MAX_REFRESHES;
    const timer = setInterval(() => (left-- > 0 ? revalidate() : clearInterval(timer)), REFRESH_MS);
    return () => clearInterval(timer);
  }, [awaited, revalidate]);
  return (
    <>
      <Facts
        items={{
          [t`Calendar`]: `${calendar} (${CALENDAR_PROVIDERS[provider]})`,
          [t`Account`]: account,
          [t`Time zone of all-day events`]: zoneLabel(timeZone),
          [t`Last read`]: syncedAt ? <Instant value={syncedAt} /> : t`Not yet`,
        }}
      />
      <OddEvents {...connection} />
      <Group gap="xs">
        {" "}
        <ActionForm form={check}>
          <SubmitButton variant="default">
            <Trans>Check now</Trans>
          </SubmitButton>
        </ActionForm>
        <ConfirmDialog
          intent="disconnect"
          question={t`Disconnect this calendar?`}
          done={t`The calendar is disconnected.`}
          confirmLabel={t`Disconnect`}
          destructive
          trigger={openButton(t`Disconnect`, { size: "sm" })}
        >
          <Trans>
            The interviews that we added are taken out of it, and its events no longer block any times. Your interviews
            stay booked.
          </Trans>
        </ConfirmDialog>
      </Group>
    </>
  );
}

export function ConnectionPanel({ connection, nylas }: CalendarSettings): ReactNode {
  return (
    <Panel title={t`Connected calendar`} aside={connection && <ConnectionState {...connection} />}>
      {connection ? (
        <>
          <Connected connection={connection} />
          <Disclosure label={t`Connect again, or use another calendar`} open={connection.failure !== null}>
            <ConnectButtons nylas={nylas} />
          </Disclosure>
        </>
      ) : (
        <>
          <Text c="dimmed">{connectionPitch(nylas)}</Text>
          <ConnectButtons nylas={nylas} />
        </>
      )}
    </Panel>
  );
}

function FeedAddress({ url }: { url: string }): ReactNode {
  return (
    <Group gap="xs" align="flex-end">
      <TextInput
        label={t`Feed address`}
        description={t`Copy it now: it is shown only once. In your calendar program, add a calendar from this address.`}
        value={url}
        readOnly
        onFocus={({ target }) => target.select()}
        flex="1 1 16rem"
      />
      <CopyButton value={url} variant="filled" />
    </Group>
  );
}

export function FeedPanel({ createdAt, isStudent }: { createdAt: Date | null; isStudent: boolean }): ReactNode {
  const form = useActionForm<{ url: string }>("feed");
  return (
    <Panel
      title={t`Private feed`}
      aside={
        createdAt && (
          <Tag tone="good">
            <Trans>On</Trans>
          </Tag>
        )
      }
    >
      <Text c="dimmed">
        {isStudent
          ? t`Subscribe to your interviews and your cohort's events from any calendar program.`
          : t`Subscribe to your interviews from any calendar program.`}{" "}
        <Trans>Anyone who has the address can read them. Some programs look for changes only once a day.</Trans>
      </Text>
      {createdAt && form.result && <FeedAddress url={form.result.url} />}
      {createdAt ? (
        <Group gap="xs">
          <ConfirmDialog
            form={form}
            question={t`Replace the feed's address?`}
            done={t`The feed has a new address.`}
            confirmLabel={t`Replace`}
            trigger={openButton(t`Get a new address`, { size: "sm" })}
          >
            <Trans>
              The address from <Instant value={createdAt} as="date" /> stops working.
            </Trans>
          </ConfirmDialog>
          <ConfirmDialog
            intent="revoke"
            question={t`Turn the feed off?`}
            done={t`The feed is off.`}
            confirmLabel={t`Turn off`}
            destructive
            trigger={openButton(t`Turn off`, { size: "sm" })}
          >
            <Trans>Its address stops working for good.</Trans>
          </ConfirmDialog>
        </Group>
      ) : (
        <ActionForm form={form}>
          <SubmitButton variant="default" w="fit-content">
            <Trans>Get a feed address</Trans>
          </SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}
