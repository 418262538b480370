import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { explainFailure, NOTICES } from "~/features/moodle/failures";
import type { MoodleOverview } from "~/features/moodle/schemas";
import { formatCount } from "~/platform/ratio";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Facts } from "~/ui/facts";
import { ActionForm } from "~/ui/forms/action-form";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import { Button } from "~/ui/kit/button";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import classes from "./moodle.module.css";

const DASHBOARD = "/admin_command_center";

function SendStudents({ accounts }: Pick<MoodleOverview, "accounts">): ReactNode {
  return (
    <ConfirmDialog
      intent="send"
      question="Send students to Moodle?"
      done="They are on their way to Moodle."
      confirmLabel="Send"
      trigger={(open) => (
        <Button variant="default" w="fit-content" onClick={open}>
          Send students to Moodle
        </Button>
      )}
    >
      <Text>
        Students of running and coming cohorts who have no account yet ({formatCount(accounts.lackingWithSeat)}) get
        one, and Moodle mails them a password. Whoever has one under their address keeps it.
      </Text>
      {accounts.lackingWithoutSeat > 0 && (
        <CheckboxField
          name="withoutSeat"
          label={`Also those who passed or were added, and have no seat (${formatCount(accounts.lackingWithoutSeat)})`}
        />
      )}
    </ConfirmDialog>
  );
}

export function AccountsPanel({
  accounts,
  roleId,
  connected,
}: Pick<MoodleOverview, "accounts" | "roleId"> & { connected: boolean }): ReactNode {
  const { linked, lackingWithSeat, queued, failed } = accounts;
  return (
    <Panel title="Accounts">
      <Facts
        items={{
          "In Moodle": formatCount(linked),
          "Students not sent yet": formatCount(lackingWithSeat),
          "Updates under way": queued > 0 && formatCount(queued),
          "Updates that failed": failed > 0 && <Link to={DASHBOARD}>{formatCount(failed)}, see why</Link>,
        }}
      />
      {connected && <SendStudents accounts={accounts} />}
      <ActionForm intent="role">
        <TextField
          name="roleId"
          label="Student role ID"
          description="5 in a standard Moodle."
          inputMode="numeric"
          defaultValue={roleId}
        />
        <SaveButton>Save role</SaveButton>
      </ActionForm>
    </Panel>
  );
}

export function StuckPanel({ stuck }: Pick<MoodleOverview, "stuck">): ReactNode {
  if (stuck.length === 0) return null;
  const failures = [...new Set(stuck.map(({ failure }) => failure))];
  return (
    <Panel
      title="Accounts that need attention"
      aside={
        failures.some((failure) => !NOTICES.includes(failure)) && <Link to={DASHBOARD}>Retry from the dashboard</Link>
      }
    >
      {failures.map((failure) => (
        <div key={failure}>
          <Text size="sm">{explainFailure(failure)}</Text>
          <ul className={classes.people}>
            {stuck
              .filter((account) => account.failure === failure)
              .map(({ id, candidateId, name }) => (
                <li key={id}>{name ? <Link to={recordPath(candidateId)}>{name}</Link> : "An erased person"}</li>
              ))}
          </ul>
        </div>
      ))}
    </Panel>
  );
}
