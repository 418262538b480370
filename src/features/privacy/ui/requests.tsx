import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { REQUEST_STATES } from "~/features/privacy/labels";
import type { ErasureRequest } from "~/features/privacy/schemas";
import type { List } from "~/platform/lists";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { Tag } from "~/ui/tag";

/** For the dashboard. `waiting` starts with the one that is due first. */
export function WaitingRequests({ waiting: { items, total } }: { waiting: List<ErasureRequest> }): ReactNode {
  const [first] = items;
  if (!first) return null;
  return (
    <Notice
      tone={first.overdue ? "bad" : "warm"}
      title={total === 1 ? "A request for erasure is waiting" : `${total} requests for erasure are waiting`}
    >
      {total === 1 ? "It" : "The first"} {first.overdue ? "was" : "is"} due on {formatDate(first.dueOn)}.{" "}
      <Link to="/admin/privacy">Open Privacy</Link>
    </Notice>
  );
}

function Asker({ request: { email, candidate } }: { request: ErasureRequest }): ReactNode {
  if (!email)
    return (
      <Text size="sm" c="dimmed">
        An erased person
      </Text>
    );
  return (
    <div>
      {candidate ? <Link to={recordPath(candidate.id)}>{candidate.name}</Link> : email}
      <Text size="sm" c="dimmed">
        {candidate ? email : "No candidate record"}
      </Text>
    </div>
  );
}

function Circumstances({ request }: { request: ErasureRequest }): ReactNode {
  const { state, held, inTraining, beingHired, note, reason } = request;
  return (
    <div>
      <Group gap={4}>
        <Tag tone={state === "erased" ? "good" : "neutral"}>{REQUEST_STATES[state]}</Tag>
        {state === "open" && held && <Tag tone="bad">Legal hold</Tag>}
        {state === "open" && inTraining && <Tag tone="warm">In training</Tag>}
        {state === "open" && beingHired && <Tag tone="warm">Being hired</Tag>}
      </Group>
      {note && (
        <Text size="sm" mt={4}>
          “{note}”
        </Text>
      )}
      {reason && (
        <Text size="sm" c="dimmed" mt={4}>
          Reason given: {reason}
        </Text>
      )}
    </div>
  );
}

function Answers({ request, mailed }: { request: ErasureRequest; mailed: boolean }): ReactNode {
  const { id, email, candidate, held, inTraining, beingHired } = request;
  const name = candidate?.name ?? email;
  return (
    <Group gap={4} wrap="nowrap">
      <ConfirmDialog
        intent="erase"
        values={{ id }}
        question={`Erase ${name}?`}
        done="Their data is erased."
        confirmLabel="Erase for good"
        destructive
        trigger={openButton("Erase", { "aria-label": `Erase ${name}`, disabled: held })}
      >
        This removes their personal data, files, mail and accounts, and cannot be undone. Anonymous counts and the books
        stay. {mailed && "They are told by mail."}
        {inTraining && <Notice tone="warm">They are in training. This withdraws them, and frees their seat.</Notice>}
        {beingHired && (
          <Notice tone="warm">They have an open interview or offer. The employers are told that it is off.</Notice>
        )}
        {!mailed && (
          <Notice tone="warm">Mail is not being delivered, so tell {email} yourself. The address will be gone.</Notice>
        )}
      </ConfirmDialog>
      <ConfirmDialog
        intent="decline"
        values={{ id }}
        question={`Decline the request of ${name}?`}
        done="The request is declined."
        confirmLabel="Decline"
        trigger={openButton("Decline", { "aria-label": `Decline the request of ${name}` })}
      >
        <TextareaField name="reason" label="Reason" description="It is mailed to them as you write it." rows={4} />
      </ConfirmDialog>
    </Group>
  );
}

/** The page's action handles the intents "erase" and "decline". */
export function RequestTable({ requests, mailed }: { requests: ErasureRequest[]; mailed: boolean }): ReactNode {
  return (
    <DataTable
      caption="Requests for erasure"
      rows={requests}
      columns={{
        Person: (request) => <Asker request={request} />,
        State: (request) => <Circumstances request={request} />,
        Asked: ({ requestedAt }) => <Instant value={requestedAt} as="date" />,
        Due: ({ dueOn, overdue }) => (overdue ? <Tag tone="bad">Overdue: {formatDate(dueOn)}</Tag> : formatDate(dueOn)),
        Answer: (request) =>
          request.closedAt ? (
            <Instant value={request.closedAt} as="date" />
          ) : (
            <Answers request={request} mailed={mailed} />
          ),
      }}
    />
  );
}
