import { IconClipboardList } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { PIPELINE_STEPS, type PipelineStep } from "~/features/placements/labels";
import type { Pipeline } from "~/features/placements/schemas";
import { Disclosure } from "~/ui/disclosure";
import { Group } from "~/ui/kit/layout";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./placements.module.css";

const SHOWN_AT_ONCE = 4;

const LISTS: Record<PipelineStep, string> = {
  saved: "/Saved_Candidates",
  applied: "/posted_jobs",
  invited: "/scheduledinterviews",
  interviewing: "/scheduledinterviews",
  accepted: "/offers",
  offered: "/offers?state=open",
  hired: "/offers?state=accepted",
};

function Rows({ pipelines }: { pipelines: Pipeline[] }): ReactNode {
  return (
    <ul className={classes.rows}>
      {pipelines.map(({ requirement, steps }) => (
        <li key={requirement?.id ?? "none"}>
          <Group justify="space-between" gap="xs">
            <h3>{requirement ? `${requirement.position}, ${requirement.location}` : "Without a requirement"}</h3>
            {requirement && (
              <Tag tone={requirement.filled >= requirement.openings ? "good" : "neutral"}>
                {requirement.filled} of {requirement.openings} filled
              </Tag>
            )}
          </Group>
          <ol className={classes.steps}>
            {steps.map(({ step, count, names }) => (
              <li key={step} data-reached={count > 0 || undefined}>
                <strong>{count}</strong>{" "}
                {count > 0 ? <Link to={LISTS[step]}>{PIPELINE_STEPS[step]}</Link> : PIPELINE_STEPS[step]}
                {count > 0 && (
                  <p>
                    {names.join(", ")}
                    {count > names.length && ` and ${count - names.length} more`}
                  </p>
                )}
              </li>
            ))}
          </ol>
        </li>
      ))}
    </ul>
  );
}

export function PipelinePanel({ pipelines }: { pipelines: Pipeline[] }): ReactNode {
  const rest = pipelines.slice(SHOWN_AT_ONCE);
  return (
    <Panel title="Pipeline">
      {pipelines.length > 0 ? (
        <Rows pipelines={pipelines.slice(0, SHOWN_AT_ONCE)} />
      ) : (
        <EmptyState icon={IconClipboardList} title="Nothing in the pipeline yet">
          <Link to="/Hiring_Requirements">Add a requirement</Link> to follow its candidates from saved to hired.
        </EmptyState>
      )}
      {rest.length > 0 && (
        <Disclosure label={`Show ${rest.length} more`}>
          <Rows pipelines={rest} />
        </Disclosure>
      )}
    </Panel>
  );
}
