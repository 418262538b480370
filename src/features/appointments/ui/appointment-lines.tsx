import type { ReactNode } from "react";
import { Link } from "react-router";
import { APPOINTMENT_STATES, APPOINTMENTS_PAGE } from "~/features/appointments/labels";
import type { Appointment } from "~/features/appointments/schemas";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { Instant } from "~/ui/instant";
import { Line, Lines } from "~/ui/lines";
import type { Tone } from "~/ui/tag";
import { Tag } from "~/ui/tag";

const TONES: Partial<Record<Appointment["status"], Tone>> = { attended: "good", no_show: "warm" };

/** The page's action handles the intent "mark". */
function AppointmentTools({ item }: { item: Appointment }): ReactNode {
  const { id, status, begun } = item;
  if (status === "canceled") return null;
  if (status === "booked" && !begun)
    return (
      <ConfirmDialog
        question="Cancel this booking?"
        confirmLabel="Cancel it"
        done="They have been asked to pick another time."
        destructive
        intent="mark"
        values={{ id, status: "canceled" }}
        trigger={openButton("Cancel")}
      >
        They are told, and can pick another time.
      </ConfirmDialog>
    );
  return (["attended", "no_show"] as const).map(
    (mark) =>
      mark !== status && (
        <ActionButton
          key={mark}
          intent="mark"
          values={{ id, status: mark }}
          primary={mark === "attended" && status === "booked"}
        >
          {APPOINTMENT_STATES[mark]}
        </ActionButton>
      ),
  );
}

/** `named` is for a list of several people. */
export function AppointmentLines({
  label,
  items,
  named,
  readOnly,
}: {
  label: string;
  items: Appointment[];
  named?: boolean;
  readOnly?: boolean;
}): ReactNode {
  if (items.length === 0) return null;
  return (
    <Lines label={label}>
      {items.map((item) => {
        const { id, name, courseName, host, own, status, startsAt, sessionId, note } = item;
        const when = <Instant value={startsAt} />;
        const title = named ? name : when;
        return (
          <Line
            key={id}
            title={
              own && !sessionId && status !== "canceled" ? (
                <Link to={`${APPOINTMENTS_PAGE}/${id}`}>{title}</Link>
              ) : (
                title
              )
            }
            detail={
              <>
                {named && !sessionId && <>{when} · </>}
                {[named && courseName, !sessionId && host && `with ${own ? "you" : host}`, note]
                  .filter(Boolean)
                  .join(" · ")}
              </>
            }
          >
            {status !== "booked" && <Tag tone={TONES[status] ?? "neutral"}>{APPOINTMENT_STATES[status]}</Tag>}
            {!readOnly && <AppointmentTools item={item} />}
          </Line>
        );
      })}
    </Lines>
  );
}
