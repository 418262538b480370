import { IconKey } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { type ApiKey, apiKeyForm, type IssuedApiKey } from "~/features/accounts/api-key-schemas";
import { withBrought } from "~/features/accounts/permission-rules";
import { PermissionFields, PermissionList } from "~/features/accounts/ui/permission-fields";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { dateIn, formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { CopyField } from "~/ui/copy-field";
import { Disclosure } from "~/ui/disclosure";
import { AddDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { PasswordField } from "~/ui/forms/password-field";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import { Code, Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/api-keys";
import { StaffHeader } from "./staff-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<ApiKey>> {
  return loadListing(request, listQuery, api.apiKeys.listApiKeys);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { issueApiKey, revokeApiKey } = args.context.api.apiKeys;
  return submitForm(args, { issue: withForm(apiKeyForm, issueApiKey), revoke: withForm(byId, revokeApiKey) });
}

function IssueKey({ close }: { close(): void }): ReactNode {
  const form = useActionForm<IssuedApiKey>("issue");
  const [reach, setReach] = useState("chosen");
  if (form.result) {
    return (
      <Stack>
        <Notice tone="good" title="Copy your key now">
          It will not be shown again. Keep it as you would a password.
          <CopyField label="API key" value={form.result.key} />
        </Notice>
        <Button onClick={close} autoFocus>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <ActionForm form={form}>
      <TextField
        name="name"
        label="Name"
        description="What will use it, such as a nightly export."
        autoComplete="off"
      />
      <ChoiceField
        name="reach"
        label="It may do"
        options={optionsOf({ chosen: "Only what I choose", all: "Whatever I may" })}
        initial={[reach]}
        onChoose={setReach}
      />
      {reach === "chosen" && <PermissionFields />}
      <TextField name="expiresOn" type="date" label="Last day (optional)" />
      <PasswordField name="currentPassword" label="Your password" autoComplete="current-password" />
      <SubmitButton size="md">Issue key</SubmitButton>
    </ActionForm>
  );
}

function Revoke({ id, name }: ApiKey): ReactNode {
  return (
    <ConfirmDialog
      intent="revoke"
      values={{ id }}
      question={`Revoke “${name}”?`}
      done="The key no longer works."
      confirmLabel="Revoke"
      destructive
      trigger={openButton("Revoke", { "aria-label": `Revoke ${name}`, w: "fit-content" })}
    >
      Whatever uses this key stops working at once. This cannot be undone.
    </ConfirmDialog>
  );
}

export default function ApiKeys({ loaderData: list }: Route.ComponentProps): ReactNode {
  const { url, timeZone } = useSchool();
  const today = dateIn(new Date(), timeZone);
  const empty = (
    <EmptyState icon={IconKey} title="No API keys yet">
      Issue one for each program that needs your school's data, so that you can revoke them one at a time.
    </EmptyState>
  );
  return (
    <>
      <StaffHeader
        title="API keys"
        lead="A key lets a program act as whoever issued it, and never with more than they may do today."
      >
        <AddDialog label="Issue a key">{(close) => <IssueKey close={close} />}</AddDialog>
      </StaffHeader>
      <ListView list={list} searchLabel="Search by name or issuer" empty={empty}>
        <DataTable
          caption="API keys"
          rows={list.items}
          columns={{
            Name: ({ name, ending }) => (
              <>
                <strong>{name}</strong>
                <Text size="xs" c="dimmed">
                  Ends in {ending}
                </Text>
              </>
            ),
            "Acts as": ({ issuer }) => issuer,
            "May do": ({ permissions }) =>
              permissions ? (
                <Disclosure label={`${permissions.length} chosen`}>
                  <PermissionList permissions={withBrought(permissions)} />
                </Disclosure>
              ) : (
                "Whatever they may"
              ),
            "Last day": ({ expiresOn }) =>
              expiresOn && expiresOn < today ? (
                <Tag tone="warm">Expired</Tag>
              ) : expiresOn ? (
                formatDate(expiresOn)
              ) : (
                "None"
              ),
            Issued: ({ createdAt }) => <Instant value={createdAt} as="date" />,
            "Last used": ({ lastUsedAt }) => (lastUsedAt ? <Instant value={lastUsedAt} /> : "Never"),
            Actions: (key) => <Revoke {...key} />,
          }}
        />
      </ListView>
      <Panel title="Using a key">
        <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {`curl -H 'Authorization: Bearer YOUR_KEY' ${url}/api/v1/candidates`}
        </Code>
        <Text size="sm" c="dimmed">
          A key cannot issue keys, invite staff or partners, read the mailbox, or change passwords and two-step sign-in.
          The <a href="/api/docs">API reference</a> lists every route.
        </Text>
      </Panel>
    </>
  );
}
