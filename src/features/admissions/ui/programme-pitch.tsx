import type { ReactNode } from "react";
import { Link } from "react-router";
import { shapeOf } from "~/features/school/labels";
import type { Programme } from "~/features/school/schemas";
import { Trans, t } from "~/platform/macros";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { Notice } from "~/ui/notice";
import { Tags } from "~/ui/tag";
import classes from "./wizard.module.css";
export function ProgrammePitch({ programme }: { programme: Programme }): ReactNode {
  const { code, name, summary, skills, facts, applicationsOpen } = programme;
  if (!applicationsOpen) {
    return (
      <Notice tone="warm" title={t`Applications for ${name} are closed`}>
        <Trans>
          <Link to={`/application?course=${encodeURIComponent(code)}`}>Join the waitlist</Link>, and we will tell you
          when they reopen.
        </Trans>
      </Notice>
    );
  }
  return (
    <div className={classes.programme}>
      <strong>
        {name}: {shapeOf(programme).join(", ")}
      </strong>
      <p>{summary}</p>
      <Tags items={skills} />
      {facts.length > 0 && (
        <Disclosure label={t`Is it for me?`}>
          <Facts items={Object.fromEntries(facts.map(({ title, text }) => [title, text]))} />
        </Disclosure>
      )}
    </div>
  );
}
