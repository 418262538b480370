import { IconWebhook } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { DELIVERY_STATES, LOG_DAYS, STOPS, WEBHOOK_EVENTS } from "~/features/webhooks/labels";
import {
  type Delivery,
  deliveryQuery,
  type Endpoint,
  endpointEdit,
  endpointInput,
  endpointSwitch,
  type NewEndpoint,
} from "~/features/webhooks/schemas";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { CopyField } from "~/ui/copy-field";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { useMay } from "~/ui/rights";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/webhooks";
import { StaffHeader } from "./staff-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ endpoints: Endpoint[]; log: Listing<Delivery> }> {
  return {
    endpoints: (await api.webhooks.listEndpoints()).items,
    log: await loadListing(request, deliveryQuery, api.webhooks.listDeliveries),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { webhooks } = args.context.api;
  return submitForm(args, {
    add: withForm(endpointInput, webhooks.addEndpoint),
    events: withForm(endpointEdit, webhooks.setEndpointEvents),
    switch: withForm(endpointSwitch, webhooks.switchEndpoint),
    test: withForm(byId, webhooks.testEndpoint),
    resend: withForm(byId, webhooks.resendDelivery),
    delete: withForm(byId, webhooks.deleteEndpoint),
  });
}

function EventsField({ chosen }: { chosen: string[] }): ReactNode {
  const may = useMay();
  const options = Object.entries(WEBHOOK_EVENTS).flatMap(([value, [label, needs]]) =>
    may(needs) ? { value, label } : [],
  );
  return <ChoiceField name="events" label="Tell it when" options={options} initial={chosen} multiple />;
}

function AddEndpoint({ close }: { close(): void }): ReactNode {
  const form = useActionForm<NewEndpoint>("add");
  return form.result ? (
    <Stack>
      <Notice tone="good" title="Copy the signing secret now">
        It will not be shown again. The receiver checks each message with it.
        <CopyField label="Signing secret" value={form.result.secret} />
      </Notice>
      <Button onClick={close} autoFocus>
        Done
      </Button>
    </Stack>
  ) : (
    <ActionForm form={form}>
      <TextField
        name="url"
        label="Address"
        inputMode="url"
        autoCapitalize="none"
        autoComplete="off"
        placeholder="https://"
      />
      <EventsField chosen={[]} />
      <SubmitButton>Add</SubmitButton>
    </ActionForm>
  );
}

const TONES = { waiting: "warm", delivered: "good", failed: "bad" } as const;

function EndpointLine({ id, url, events, stoppedBecause }: Endpoint): ReactNode {
  const test = useActionForm<Delivery>("test");
  const { host } = new URL(url);
  return (
    <Line
      title={<span style={{ overflowWrap: "anywhere" }}>{url}</span>}
      detail={[stoppedBecause && STOPS[stoppedBecause], events.join(", ")].filter(Boolean).join(" · ")}
    >
      <span aria-live="polite">{test.result && <Tag tone={TONES[test.result.state]}>{test.result.outcome}</Tag>}</span>
      <ActionForm form={test} values={{ id }}>
        <SubmitButton size="xs" variant="default">
          Send a test
        </SubmitButton>
      </ActionForm>
      <ActionButton intent="switch" values={{ id, ...(stoppedBecause && { enabled: "on" }) }}>
        {stoppedBecause ? "Turn on" : "Turn off"}
      </ActionButton>
      <EditDialog what={host}>
        {(close) => (
          <ActionForm intent="events" values={{ id }} onDone={close}>
            <EventsField chosen={events} />
            <SubmitButton>Save</SubmitButton>
          </ActionForm>
        )}
      </EditDialog>
      <DeleteButton id={id} what={host} />
    </Line>
  );
}

export default function Webhooks({ loaderData: { endpoints, log } }: Route.ComponentProps): ReactNode {
  const hosts = endpoints.map(({ id, url }) => ({ value: id, label: new URL(url).host }));
  const empty = (
    <EmptyState icon={IconWebhook} title={hosts.length > 0 ? "Nothing has been sent yet" : "No webhooks yet"}>
      Each message holds ids and no personal details, and stays in this log for {LOG_DAYS} days.
    </EmptyState>
  );
  return (
    <>
      <StaffHeader title="Webhooks" lead="Tell another program as soon as something happens here.">
        <AddDialog label="Add an address">{(close) => <AddEndpoint close={close} />}</AddDialog>
      </StaffHeader>
      {hosts.length > 0 && (
        <Panel title="Addresses">
          <Lines label="Addresses">
            {endpoints.map((one) => (
              <EndpointLine key={one.id} {...one} />
            ))}
          </Lines>
        </Panel>
      )}
      <ListView
        list={log}
        searchLabel="Search by event or message id"
        filters={[
          { name: "state", label: "State", options: optionsOf({ "": "Any state", ...DELIVERY_STATES }) },
          { name: "endpointId", label: "Address", options: [{ value: "", label: "All addresses" }, ...hosts] },
        ]}
        empty={empty}
      >
        <DataTable
          caption="Deliveries"
          rows={log.items}
          columns={{
            Event: ({ type }) => type,
            To: ({ endpointId }) => hosts.find(({ value }) => value === endpointId)?.label,
            When: ({ createdAt }) => <Instant value={createdAt} />,
            State: ({ state, outcome, attempts, dueAt }) => (
              <>
                <Tag tone={TONES[state]}>{DELIVERY_STATES[state]}</Tag>
                <Text size="xs" c="dimmed">
                  {outcome}
                  {attempts > 1 && `, ${attempts} attempts`}
                  {dueAt && outcome && (
                    <>
                      . Next: <Instant value={dueAt} />
                    </>
                  )}
                </Text>
              </>
            ),
            Actions: ({ id }) => (
              <ActionButton intent="resend" values={{ id }}>
                Send again
              </ActionButton>
            ),
          }}
        />
      </ListView>
    </>
  );
}
