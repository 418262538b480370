import type { ReactNode } from "react";
import type { WaitingOrganization } from "~/features/accounts/views";
import { fullName } from "~/platform/names";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { ActionButton } from "~/ui/forms/action-button";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { LinkedInLink } from "./linkedin-link";

/** The page's action handles the intent "approval". */
export function WaitingOrganizations({ organizations }: { organizations: WaitingOrganization[] }): ReactNode {
  return organizations.map(({ id, name, kind, createdAt, applicant, hasNamesake }) => (
    <Panel key={id} title={name} aside={<Tag tone="warm">Waiting for your approval</Tag>}>
      {hasNamesake && (
        <Notice tone="warm">
          A partner of this name already exists. Approving makes a second, separate one; you can merge the two
          afterwards, on either's page.
        </Notice>
      )}
      <Facts
        items={{
          Type: kind === "company" ? "Corporate" : "University",
          "Registered by": [fullName(applicant), applicant.title].filter(Boolean).join(", "),
          "Confirmed address": applicant.email,
          LinkedIn: applicant.linkedin && <LinkedInLink url={applicant.linkedin} />,
          Since: <Instant value={createdAt} as="date" />,
        }}
      />
      <Group gap="xs">
        <ActionButton intent="approval" values={{ id, approved: "on" }} primary>
          Approve
        </ActionButton>
        <ConfirmDialog
          intent="approval"
          values={{ id }}
          question={`Decline ${name}?`}
          done={`${name} is declined.`}
          confirmLabel="Decline"
          destructive
          trigger={(open) => (
            <Button variant="default" size="xs" onClick={open}>
              Decline
            </Button>
          )}
        >
          {fullName(applicant)} is told by mail, and their account is deactivated.
        </ConfirmDialog>
      </Group>
    </Panel>
  ));
}
