import type { ReactNode } from "react";
import type { FailedJobs } from "~/features/reports/schemas";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

function FailedRow({ kind, label: title, cause, explanation, count, givenUp, nextTry }: FailedJobs): ReactNode {
  return (
    <ActionForm intent="retry" values={{ kind }}>
      <Group justify="space-between" gap="sm">
        <div style={{ flex: "1 1 16rem" }}>
          <Group gap="xs">
            <strong>{title}</strong>
            <Tag tone="warm">{count} failed</Tag>
            {givenUp > 0 && <Tag tone="bad">{givenUp} given up</Tag>}
          </Group>
          <Text size="sm" mt={4}>
            {explanation}
          </Text>
          <Text size="sm" c="dimmed">
            {cause}
            {nextTry && (
              <>
                {" · "}Next try: <Instant value={nextTry} />
              </>
            )}
          </Text>
        </div>
        <SubmitButton variant="default" aria-label={`Retry now: ${title}`}>
          Retry now
        </SubmitButton>
      </Group>
    </ActionForm>
  );
}

/** The page's action handles the intent "retry". */
export function FailedJobsPanel({ groups }: { groups: FailedJobs[] }): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Panel title="Failed jobs">
      {groups.map((group) => (
        <FailedRow key={`${group.kind} ${group.cause}`} {...group} />
      ))}
    </Panel>
  );
}
