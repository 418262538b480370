import type { ReactNode } from "react";
import { Link } from "react-router";
import type { LegalHold } from "~/features/privacy/schemas";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { DatedList } from "./dated-list";

export const isUnderHold = (holds: LegalHold[]): boolean => holds.some(({ liftedAt }) => !liftedAt);

/** The page's action handles the intents "hold" and "liftHold". */
export function HoldPanel({ candidateId, holds }: { candidateId: string; holds: LegalHold[] }): ReactNode {
  const held = isUnderHold(holds);
  const history = holds.flatMap(({ reason, placedAt, liftReason, liftedAt }) => [
    ...(liftedAt ? [{ title: "Hold lifted", detail: liftReason ?? "", at: liftedAt }] : []),
    { title: "Hold placed", detail: reason, at: placedAt },
  ]);
  return (
    <Panel title="Privacy" aside={held && <Tag tone="warm">Legal hold</Tag>}>
      <Text size="sm" c="dimmed">
        {held
          ? "This record cannot be deleted, erased on request, merged or removed by a retention period."
          : "A legal hold keeps this record from being erased or merged, for example during a dispute."}
      </Text>
      <DatedList label="Legal holds" items={history} />
      <Group gap="xs">
        <ConfirmDialog
          key={String(held)}
          intent={held ? "liftHold" : "hold"}
          question={held ? "Lift the legal hold?" : "Place a legal hold?"}
          done={held ? "The hold is lifted." : "The hold is in place."}
          confirmLabel={held ? "Lift the hold" : "Place the hold"}
          trigger={openButton(held ? "Lift legal hold" : "Place legal hold")}
        >
          <TextareaField
            name="reason"
            label="Reason"
            description="Only those who look after privacy see it."
            rows={3}
          />
        </ConfirmDialog>
        <Button component="a" href={`/api/v1/candidates/${candidateId}/archive`} download variant="default" size="xs">
          Download their data
        </Button>
        <Button component={Link} to={`/admin/privacy/audit-log?candidateId=${candidateId}`} variant="default" size="xs">
          Audit log
        </Button>
      </Group>
    </Panel>
  );
}
