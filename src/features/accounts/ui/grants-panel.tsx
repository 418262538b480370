import type { ReactNode } from "react";
import type { Grants } from "~/features/accounts/grant-schemas";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";

/** The page's action handles the intents "grant" and "revoke". */
export function GrantsPanel({ grants: { items, eligible } }: { grants: Grants }): ReactNode {
  const give = (
    <FormDialog
      title="May read self-identification"
      trigger={openButton("Give the permission", { disabled: eligible.length === 0 })}
    >
      {(close) => (
        <ActionForm intent="grant" onDone={close}>
          <SelectField
            name="userId"
            label="Who"
            options={eligible.map(({ id, name }) => ({ value: id, label: name }))}
          />
          <TextField
            name="reason"
            label="Why"
            description="It goes in the audit log, and every admin is mailed. Prefer somebody who takes no part in admissions."
            autoComplete="off"
          />
          <SubmitButton size="md">Give the permission</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
  return (
    <Panel title="May read self-identification" aside={give}>
      <Text size="sm" c="dimmed">
        Only these people see anybody's ethnicity, gender, veteran or disability status, or live figures of them. Each
        read is logged. {items.length === 0 && "Nobody has this special permission."}
      </Text>
      {items.map(({ userId, name, reason, grantedAt }) => (
        <Group key={userId} justify="space-between" gap="xs">
          <div>
            <Text fw={600}>{name}</Text>
            <Text size="sm" c="dimmed">
              {reason} · since <Instant value={grantedAt} />
            </Text>
          </div>
          <ActionButton intent="revoke" values={{ userId }}>
            Take back
          </ActionButton>
        </Group>
      ))}
    </Panel>
  );
}
