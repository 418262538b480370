import type { ReactNode } from "react";
import type { CandidateProfile } from "~/features/candidates/views";
import { LANGUAGES } from "~/platform/code";
import { Trans, t } from "~/platform/macros";
import code from "~/ui/code/code.module.css";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./candidates.module.css";

type Task = CandidateProfile["assessedCode"][number];

function Result({ testsRun, testsPassed, handScore }: Task): ReactNode {
  if (handScore !== null)
    return (
      <Tag tone={handScore === 100 ? "good" : "warm"}>
        <Trans>Scored {handScore} by a reviewer</Trans>
      </Tag>
    );
  if (testsRun === 0)
    return (
      <Tag>
        <Trans>Not scored</Trans>
      </Tag>
    );
  return (
    <Tag tone={testsPassed === testsRun ? "good" : "warm"}>
      <Trans>
        {testsPassed} of {testsRun} tests passed
      </Trans>
    </Tag>
  );
}

export function AssessedCode({ tasks }: { tasks: Task[] }): ReactNode {
  if (tasks.length === 0) return null;
  return (
    <Panel title={t`Assessed code`}>
      <Text c="dimmed" size="sm">
        <Trans>Handed in for the entry assessment, before the course began.</Trans>
      </Text>
      {tasks.map((task, index) => (
        <details key={task.task} name="assessed-code" open={index === 0} className={classes.task}>
          <summary>
            <strong>
              <Trans>
                Task {index + 1} · {LANGUAGES[task.language]}
              </Trans>
            </strong>{" "}
            <Result {...task} />
          </summary>
          <p className={classes.prose}>{task.task}</p>
          <pre className={code.block}>{task.code}</pre>
        </details>
      ))}
    </Panel>
  );
}
