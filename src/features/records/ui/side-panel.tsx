import { type ReactNode, useEffect, useRef } from "react";
import { Link, useFetcher } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { Timeline } from "~/features/desk/ui/timeline";
import { PEEK } from "~/features/records/labels";
import { FormAddress } from "~/ui/forms/action-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Loader } from "~/ui/kit/progress";
import { Notice } from "~/ui/notice";
import classes from "./record.module.css";
import { Identity } from "./record-header";
import type { RecordOverview } from "./record-overview";
import { DetailsPanel, NextStepPanel } from "./record-overview";

interface SidePanelProps {
  /** A new object for each opening. With `enter` it takes the focus. */
  open: { id: string; enter: boolean };
  onClose(): void;
}

/** A record's overview beside the list, which stays as it is. Its forms go to the record's own page. */
export function SidePanel({ open, onClose }: SidePanelProps): ReactNode {
  const panel = useRef<HTMLElement>(null);
  const { data: record, load } = useFetcher<RecordOverview | { gone: true }>();
  const address = recordPath(open.id);
  useEffect(() => void load(`${address}?${PEEK}`), [load, address]);
  useEffect(() => {
    if (open.enter) panel.current?.focus();
  }, [open]);
  const shown = record && "summary" in record ? record : undefined;
  return (
    <aside
      ref={panel}
      className={classes.peek}
      aria-label="Preview"
      aria-busy={record && "gone" in record ? false : shown?.summary.id !== open.id}
      tabIndex={-1}
      data-screen-only
      onKeyDown={({ key, target }) => key === "Escape" && panel.current?.contains(target as Node) && onClose()}
    >
      <Group justify="space-between">
        <Button component={Link} to={address} variant="default" size="xs">
          Open the record
        </Button>
        <Button variant="default" size="xs" onClick={onClose}>
          Close
        </Button>
      </Group>
      {!record && <Loader aria-label="Loading the record" />}
      {record && !shown && (
        <Notice tone="warm">This record could not be opened. It may have been merged or deleted.</Notice>
      )}
      {shown && (
        <FormAddress key={shown.summary.id} value={recordPath(shown.summary.id)}>
          <Identity summary={shown.summary} order={2} />
          <NextStepPanel {...shown} />
          <DetailsPanel {...shown} />
          <Timeline about={shown.summary.id} entries={shown.timeline} colleagues={shown.colleagues} />
        </FormAddress>
      )}
    </aside>
  );
}
