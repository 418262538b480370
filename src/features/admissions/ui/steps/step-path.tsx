import { IconCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { Group } from "~/ui/kit/layout";
import classes from "./steps.module.css";

export interface PathStep {
  id: string;
  title: string;
  progress: "done" | "current" | "ahead";
  /** Beside its title. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function StepPath({ steps }: { steps: PathStep[] }): ReactNode {
  const said = { done: t`Done`, current: t`Now`, ahead: t`Later` };
  return (
    <ol className={classes.path} aria-label={t`Steps`}>
      {steps.map(({ id, title, progress, aside, children }, index) => (
        <li key={id} data-progress={progress} aria-current={progress === "current" ? "step" : undefined}>
          <span className={classes.mark} role="img" aria-label={said[progress]}>
            {progress === "done" ? <IconCheck size={14} stroke={3} /> : index + 1}
          </span>
          <div className={classes.body}>
            <Group gap="xs" justify="space-between">
              <strong>{title}</strong>
              {aside}
            </Group>
            {children}
          </div>
        </li>
      ))}
    </ol>
  );
}

/** The one thing that an applicant has to do, or wait for. */
export function NextThing({
  title,
  words,
  children,
}: {
  title: string;
  words?: string | null | undefined;
  children?: ReactNode;
}): ReactNode {
  return (
    <section className={classes.next} aria-label={title}>
      <h2>{title}</h2>
      {words && <p>{words}</p>}
      {children}
    </section>
  );
}
