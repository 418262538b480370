import type { ReactNode } from "react";
import { ACCOUNT_STATES } from "~/features/accounts/labels";
import { organizationPath } from "~/features/accounts/paths";
import type { Member } from "~/features/accounts/views";
import { fullName } from "~/platform/names";
import { ROLE_LABELS } from "~/platform/roles";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import type { Filter } from "~/ui/lists/filters";
import { filterOf } from "~/ui/lists/filters";
import { Person } from "~/ui/person";
import { PageLink } from "~/ui/rights";
import { Tag, type Tone } from "~/ui/tag";
import { InviteAgain } from "./invitation-sent";
import { SuccessorField } from "./successor-field";

export const STATE_FILTER: Filter = filterOf("state", "Account", "Any state", ACCOUNT_STATES);

export const STATE_TONES: Record<Member["state"], Tone> = {
  active: "good",
  invited: "warm",
  waiting: "warm",
  deactivated: "neutral",
};

const smallButton = (label: string) => (open: () => void) => (
  <Button variant="default" size="xs" w="fit-content" onClick={open}>
    {label}
  </Button>
);

/** The page's action handles the intent "resetTwoStep". */
export function ResetTwoStep({ userId, name }: { userId: string; name: string }): ReactNode {
  return (
    <ConfirmDialog
      intent="resetTwoStep"
      values={{ userId }}
      question={`Switch off two-step sign-in for ${name}?`}
      done="Two-step sign-in is off for them."
      confirmLabel="Switch off"
      destructive
      trigger={smallButton("Reset two-step")}
    >
      Do this only when you are sure that it is they who ask. Their password alone will sign them in.
    </ConfirmDialog>
  );
}

export function MemberActions({ member, verbs }: { member: Member; verbs: [string, string] }): ReactNode {
  const { id, can } = member;
  const [remove, restore] = verbs;
  return (
    <Group gap="xs">
      {can.manage && member.state === "invited" && <InviteAgain userId={id} />}
      {can.resetTwoStep && <ResetTwoStep userId={id} name={fullName(member)} />}
      {can.deactivate && (
        <ConfirmDialog
          intent="active"
          values={{ userId: id }}
          question={`${remove} ${fullName(member)}?`}
          done={`${fullName(member)} can no longer log in.`}
          confirmLabel={remove}
          destructive
          trigger={smallButton(remove)}
        >
          They are logged out at once and cannot log in again. What they did stays, and you can let them back in.
          <SuccessorField userId={id} atCompany={member.organization !== null} />
        </ConfirmDialog>
      )}
      {can.reactivate && (
        <ActionButton intent="active" values={{ userId: id, active: "on" }}>
          {restore}
        </ActionButton>
      )}
    </Group>
  );
}

interface MemberTableProps {
  members: Member[];
  of: "Partners" | "Staff" | "Team";
  /** In place of the kind of account. */
  type?(member: Member): ReactNode;
}

/** The page's action handles the intents "invite", "active" and "resetTwoStep". */
export function MemberTable({ members, of, type }: MemberTableProps): ReactNode {
  return (
    <DataTable
      caption={of}
      rows={members}
      columns={{
        Name: (member) => <Person name={fullName(member)} photoUrl={member.photoUrl} detail={member.email} />,
        [of === "Partners" ? "Organization" : "Title"]: ({ organization, organizationId, title, phone }) => (
          <>
            {of === "Partners" ? (
              <PageLink to={organizationPath(organizationId ?? "")}>{organization}</PageLink>
            ) : (
              title
            )}
            <Text size="xs" c="dimmed">
              {[of === "Partners" && title, phone].filter(Boolean).join(" · ")}
            </Text>
          </>
        ),
        [type ? "Roles" : "Type"]: type ?? (({ role }) => ROLE_LABELS[role]),
        "Two-step": of === "Staff" && (({ hasTwoStep }) => (hasTwoStep ? "On" : "Off")),
        Account: ({ state }) => <Tag tone={STATE_TONES[state]}>{ACCOUNT_STATES[state]}</Tag>,
        Actions: (member) => (
          <MemberActions member={member} verbs={of === "Team" ? ["Remove", "Restore"] : ["Deactivate", "Reactivate"]} />
        ),
      }}
    />
  );
}
