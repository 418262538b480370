import { IconAlertTriangle, IconCircleCheck, IconHelpCircle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { ConnectionReport, Finding } from "~/features/moodle/schemas";
import { Disclosure } from "~/ui/disclosure";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Panel } from "~/ui/surfaces";
import classes from "./moodle.module.css";

const VERDICTS = {
  problem: { label: "Problem", Icon: IconAlertTriangle },
  unknown: { label: "Not known", Icon: IconHelpCircle },
  fine: { label: "Fine", Icon: IconCircleCheck },
};

function FindingList({ findings }: ConnectionReport): ReactNode {
  return (
    <ul className={classes.findings}>
      {findings.map(({ subject, verdict, detail }) => {
        const { label, Icon } = VERDICTS[verdict];
        return (
          <li key={subject} data-verdict={verdict}>
            <Icon size={18} role="img" aria-label={label} />
            <div>
              <strong>{subject}</strong>
              {detail}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function Findings({ findings }: ConnectionReport): ReactNode {
  const judged = (wanted: Finding["verdict"]): Finding[] => findings.filter(({ verdict }) => verdict === wanted);
  const [problems, fine] = [judged("problem"), judged("fine")];
  return (
    <>
      <Notice tone={problems.length > 0 ? "bad" : "good"}>
        {problems.length === 1 ? "1 problem" : `${problems.length || "No"} problems`} found.
      </Notice>
      <FindingList findings={[...problems, ...judged("unknown")]} />
      {fine.length > 0 && (
        <Disclosure label={`What is fine (${fine.length})`}>
          <FindingList findings={fine} />
        </Disclosure>
      )}
    </>
  );
}

export function ConnectionPanel({ url }: { url: string }): ReactNode {
  const form = useActionForm<ConnectionReport>("test");
  return (
    <Panel title="Connection">
      <a href={url} className={classes.address}>
        {url}
      </a>
      <ActionForm form={form}>
        <SubmitButton variant="default" w="fit-content">
          Test the connection
        </SubmitButton>
        <Text size="xs" c="dimmed">
          It makes a trial account in Moodle, has Moodle mail you once, and deletes the account.
        </Text>
      </ActionForm>
      {form.result && <Findings findings={form.result.findings} />}
    </Panel>
  );
}
