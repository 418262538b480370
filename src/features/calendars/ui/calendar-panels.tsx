import { Group, Text, TextInput } from "@mantine/core";
import { type ReactNode, useEffect } from "react";
import { useRevalidator } from "react-router";
import { CALENDAR_PROVIDERS, ODD_EVENT_CAUSES } from "~/features/calendars/labels";
import type { CalendarSettings } from "~/features/calendars/schemas";
import { formatDate, zoneLabel } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { CopyButton } from "~/ui/copy-field";
import { Disclosure } from "~/ui/disclosure";
import { openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { Facts, Notice, Panel, Tag } from "~/ui/surfaces";
import { ConnectButtons, connectionPitch } from "./calendar-connect";

type Connection = NonNullable<CalendarSettings["connection"]>;

const REFRESH_MS = 3000;
const MAX_REFRESHES = 40;

function ConnectionState({ failure, syncedAt }: Connection): ReactNode {
  if (failure) return <Tag tone="bad">Needs attention</Tag>;
  return syncedAt ? <Tag tone="good">Connected</Tag> : <Tag tone="warm">Reading your calendar</Tag>;
}

function OddEvents({ oddEvents }: Connection): ReactNode {
  if (oddEvents.length === 0) return null;
  return (
    <Notice tone="warm" title={`${oddEvents.length === 1 ? "One event" : "Some events"} cannot be read`}>
      {oddEvents.map(({ title, day, cause }, index) => (
        <Text key={index} size="sm" my={6}>
          <b>{[title || "An event with no title", day && formatDate(day)].filter(Boolean).join(", ")}.</b>{" "}
          {ODD_EVENT_CAUSES[cause]}
        </Text>
      ))}
      <Text size="sm">The rest is read as usual. Saving such an event again often mends it.</Text>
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
          Calendar: `${calendar} (${CALENDAR_PROVIDERS[provider]})`,
          Account: account,
          "Time zone of all-day events": zoneLabel(timeZone),
          "Last read": syncedAt ? <Instant value={syncedAt} /> : "Not yet",
        }}
      />
      <OddEvents {...connection} />
      <Group gap="xs">
        {" "}
        <ActionForm form={check}>
          <SubmitButton variant="default">Check now</SubmitButton>
        </ActionForm>
        <ConfirmDialog
          intent="disconnect"
          question="Disconnect this calendar?"
          done="The calendar is disconnected."
          confirmLabel="Disconnect"
          destructive
          trigger={openButton("Disconnect", { size: "sm" })}
        >
          The interviews that we added are taken out of it, and its events no longer block any times. Your interviews
          stay booked.
        </ConfirmDialog>
      </Group>
    </>
  );
}

export function ConnectionPanel({ connection, nylas }: CalendarSettings): ReactNode {
  return (
    <Panel title="Connected calendar" aside={connection && <ConnectionState {...connection} />}>
      {connection ? (
        <>
          <Connected connection={connection} />
          <Disclosure label="Connect again, or use another calendar" open={connection.failure !== null}>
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
        label="Feed address"
        description="Copy it now: it is shown only once. In your calendar program, add a calendar from this address."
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
    <Panel title="Private feed" aside={createdAt && <Tag tone="good">On</Tag>}>
      <Text c="dimmed">
        Subscribe to your interviews{isStudent && " and your cohort's events"} from any calendar program. Anyone who has
        the address can read them. Some programs look for changes only once a day.
      </Text>
      {createdAt && form.result && <FeedAddress url={form.result.url} />}
      {createdAt ? (
        <Group gap="xs">
          <ConfirmDialog
            form={form}
            question="Replace the feed's address?"
            done="The feed has a new address."
            confirmLabel="Replace"
            trigger={openButton("Get a new address", { size: "sm" })}
          >
            The address from <Instant value={createdAt} as="date" /> stops working.
          </ConfirmDialog>
          <ConfirmDialog
            intent="revoke"
            question="Turn the feed off?"
            done="The feed is off."
            confirmLabel="Turn off"
            destructive
            trigger={openButton("Turn off", { size: "sm" })}
          >
            Its address stops working for good.
          </ConfirmDialog>
        </Group>
      ) : (
        <ActionForm form={form}>
          <SubmitButton variant="default" w="fit-content">
            Get a feed address
          </SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}
