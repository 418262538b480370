import type { ReactNode } from "react";
import { type Finding, STATUSES } from "~/features/doctor/schemas";
import { Panel } from "~/ui/surfaces";
import { Tag, type Tone } from "~/ui/tag";
import classes from "./findings.module.css";

const TONES: Record<Finding["status"], Tone> = {
  broken: "bad",
  warning: "warm",
  unchecked: "neutral",
  working: "good",
  off: "neutral",
};

const GROUPS: Record<string, Finding["status"][]> = {
  "Needs attention": ["broken", "warning", "unchecked"],
  Working: ["working"],
  "Not set up": ["off"],
};

function Row({ finding: { title, status, detail, remedy } }: { finding: Finding }): ReactNode {
  return (
    <li>
      <div className={classes.subject}>
        <h3>{title}</h3>
        <Tag tone={TONES[status]}>{STATUSES[status]}</Tag>
      </div>
      <div>
        <p>{detail}</p>
        {remedy && (
          <p className={classes.remedy}>
            <strong>{status === "off" ? "To set it up" : "To fix it"}:</strong> {remedy}
          </p>
        )}
      </div>
    </li>
  );
}

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return Object.entries(GROUPS).map(([title, statuses]) => {
    const members = statuses.flatMap((wanted) => findings.filter(({ status }) => status === wanted));
    if (members.length === 0) return null;
    return (
      <Panel key={title} title={title}>
        <ul className={classes.findings}>
          {members.map((finding) => (
            <Row key={finding.name} finding={finding} />
          ))}
        </ul>
      </Panel>
    );
  });
}
