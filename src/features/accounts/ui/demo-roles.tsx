import type { ReactNode } from "react";
import { Link } from "react-router";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { msg, t } from "~/platform/macros";
import { worded } from "~/platform/words";
import { ActionForm } from "~/ui/forms/action-form";
import classes from "./demo-roles.module.css";

type Roles = Partial<Record<keyof typeof DEMO_ACCOUNTS, { name: string; sees: string }>>;

const GROUPS: { title: string; roles: Roles }[] = worded([
  {
    title: msg`The staff`,
    roles: {
      admin: { name: msg`Admin`, sees: msg`Everything, with the settings` },
      admissions: { name: msg`Admissions`, sees: msg`Applicants to review and admit` },
      instructor: { name: msg`Instructor`, sees: msg`The register and the gradebook` },
      coach: { name: msg`Coach`, sees: msg`Students who need help, and why` },
      finance: { name: msg`Finance`, sees: msg`What is owed and what was paid` },
      partnerships: { name: msg`Partnerships`, sees: msg`Employers, jobs and placements` },
      viewer: { name: msg`Viewer`, sees: msg`Records and reports, to read only` },
    },
  },
  {
    title: msg`Partners`,
    roles: {
      employer: { name: msg`Hiring manager`, sees: msg`Matches, interviews and offers` },
      hr: { name: msg`HR user`, sees: msg`The same company's paperwork` },
      rival: { name: msg`Another company`, sees: msg`Sees nothing of the first` },
      university: { name: msg`University`, sees: msg`How its students are doing` },
    },
  },
  {
    title: msg`Learners`,
    roles: {
      beforeTerm: { name: msg`Admitted student`, sees: msg`Waiting for the first day` },
      inTerm: { name: msg`Student in class`, sees: msg`Timetable, attendance and grades` },
      student: { name: msg`Graduate`, sees: msg`Looking for a first job` },
    },
  },
]);

/** The page's action handles the intent "enter". */
export function DemoRoles({ available }: { available: string[] }): ReactNode {
  return GROUPS.map(({ title, roles }) => (
    <section key={title} className={classes.group} aria-label={title}>
      <h2>{title}</h2>
      {Object.entries(roles).map(
        ([key, { name, sees }]) =>
          available.includes(key) && (
            <ActionForm
              key={key}
              intent="enter"
              values={{ email: DEMO_ACCOUNTS[key as keyof Roles], password: DEMO_PASSWORD }}
            >
              <button type="submit" className={classes.role}>
                <strong>{name}</strong> {sees}
              </button>
            </ActionForm>
          ),
      )}
      {roles.student && (
        <Link to="/apply" className={classes.role}>
          <strong>{t`Applicant`}</strong> {t`Applies without an account`}
        </Link>
      )}
    </section>
  ));
}
