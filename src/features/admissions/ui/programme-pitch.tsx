import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Programme } from "~/features/school/schemas";
import { Disclosure } from "~/ui/disclosure";
import { Facts, Notice, Tags } from "~/ui/surfaces";
import classes from "./wizard.module.css";

const BUILT_IN: Record<string, Record<string, string>> = {
  FullStack: {
    "The ideal candidate":
      "You have built something small, enjoyed it, and want to learn how teams build something large.",
    "Preferred skills": "Some Java or JavaScript, HTML and CSS, and a first look at SQL and Git.",
  },
  Cyber: {
    "The ideal candidate":
      "You want to know how things break, and have the patience to find the one odd line in a log.",
    "Preferred skills": "The basics of networks and operating systems, and a little Python or JavaScript.",
  },
};

export function ProgrammePitch({ programme }: { programme: Programme }): ReactNode {
  const { code, name, weeks, hoursPerWeek, summary, skills, applicationsOpen } = programme;
  if (!applicationsOpen) {
    return (
      <Notice tone="warm" title={`Applications for ${name} are closed`}>
        <Link to={`/application?course=${encodeURIComponent(code)}`}>Join the waitlist</Link>, and we will tell you when
        they reopen.
      </Notice>
    );
  }
  return (
    <div className={classes.programme}>
      <strong>
        {name}: {weeks} weeks, {hoursPerWeek} hours per week, remote-friendly
      </strong>
      <p>{summary}</p>
      <Tags items={skills} />
      <Disclosure label="Is it for me?">
        <Facts
          items={{
            "What we offer":
              "Lectures, twice-weekly recitations, coaching, peer projects and a real-world simulation, then introductions to employers.",
            ...BUILT_IN[code],
            "Our culture": "Small cohorts in which asking is expected and feedback is frank and kind.",
            "Equal opportunity":
              "We consider every applicant without regard to race, color, religion, sex, gender identity, national origin, age, disability or veteran status.",
          }}
        />
      </Disclosure>
    </div>
  );
}
