import { type ReactNode, useEffect } from "react";
import { useBlocker } from "react-router";
import { Trans, t } from "~/platform/macros";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { useLeaveWarning } from "~/ui/use-leave-warning";

/** Asks before a link, a reload or a closed tab throws away a long text. */
export function UnsavedGuard({ unsaved, saving }: { unsaved: boolean; saving?: boolean }): ReactNode {
  const blocker = useBlocker(unsaved);
  useLeaveWarning(unsaved);
  // A page that saves by itself is left once its last save is through.
  useEffect(() => {
    if (!unsaved && blocker.state === "blocked") blocker.proceed();
  }, [unsaved, blocker]);
  return (
    <Modal
      opened={blocker.state === "blocked" && unsaved && !saving}
      onClose={() => blocker.reset?.()}
      title={t`Leave without saving?`}
      withCloseButton={false}
    >
      <Group justify="flex-end">
        <Button variant="default" onClick={() => blocker.reset?.()} data-autofocus>
          <Trans>Keep editing</Trans>
        </Button>
        <Button color="red" onClick={() => blocker.proceed?.()}>
          <Trans>Discard changes</Trans>
        </Button>
      </Group>
    </Modal>
  );
}
