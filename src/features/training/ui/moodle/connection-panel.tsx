import { IconAlertTriangle, IconCircleCheck, IconHelpCircle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { ConnectionReport, Finding } from "~/features/training/moodle/schemas";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Notice, Panel } from "~/ui/surfaces";
import classes from "./moodle.module.css";

/** In the order in which they are listed. */
const VERDICTS = [
  { verdict: "problem", label: "Problem", Icon: IconAlertTriangle },
  { verdict: "unknown", label: "Not known", Icon: IconHelpCircle },
  { verdict: "fine", label: "Fine", Icon: IconCircleCheck },
] as const;

function Findings({ findings }: { findings: Finding[] }): ReactNode {
  const problems = findings.filter(({ verdict }) => verdict === "problem").length;
  return (
    <>
      <Notice tone={problems > 0 ? "bad" : "good"}>
        {problems === 1 ? "1 problem" : `${problems || "No"} problems`} found.
      </Notice>
      <ul className={classes.findings}>
        {VERDICTS.flatMap(({ verdict, label, Icon }) =>
          findings
            .filter((finding) => finding.verdict === verdict)
            .map(({ subject, detail }) => (
              <li key={subject} data-verdict={verdict}>
                <Icon size={18} role="img" aria-label={label} />
                <div>
                  <strong>{subject}</strong>
                  {detail}
                </div>
              </li>
            )),
        )}
      </ul>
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
      </ActionForm>
      {form.result && <Findings findings={form.result.findings} />}
    </Panel>
  );
}
