import type { ReactNode } from "react";
import { HANDLING_STATES } from "~/features/inbox/labels";
import type { InboxItem } from "~/features/inbox/schemas";
import { DeleteButton } from "~/ui/confirm-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import type { Filter } from "~/ui/lists/filters";
import { filterOf } from "~/ui/lists/filters";
import { Tag } from "~/ui/tag";

export function inboxFilters(...own: Filter[]): Filter[] {
  return [...own, filterOf("state", "State", "Any state", HANDLING_STATES)];
}

export function Sender({ name, email, detail }: { name: string; email: string; detail?: string | null }): ReactNode {
  return (
    <div style={{ overflowWrap: "anywhere", minWidth: "12rem" }}>
      <Text fw={600} fz="inherit">
        {name}
      </Text>
      <Text size="sm" c="dimmed">
        <a href={`mailto:${email}`}>{email}</a>
      </Text>
      <Text size="xs" c="dimmed">
        {detail}
      </Text>
    </div>
  );
}

export function Received({ item, handledAs = "Handled" }: { item: InboxItem; handledAs?: string }): ReactNode {
  return (
    <div style={{ whiteSpace: "nowrap" }}>
      <Text size="sm" mb={4}>
        <Instant value={item.createdAt} as="date" />
      </Text>
      <Tag tone={item.handledAt ? "neutral" : "warm"}>{item.handledAt ? handledAs : HANDLING_STATES.open}</Tag>
    </div>
  );
}

/** The page's action handles the intents "handled" and "delete". */
export function HandlingActions({ item: { id, handledAt }, what }: { item: InboxItem; what: string }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <ActionButton intent="handled" values={handledAt ? { id } : { id, handled: "on" }}>
        {handledAt ? "Reopen" : "Mark handled"}
      </ActionButton>
      <DeleteButton id={id} what={what} />
    </Group>
  );
}
