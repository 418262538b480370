import type { ReactNode } from "react";
import { Link } from "react-router";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { ActionForm } from "~/ui/forms/action-form";
import classes from "./demo-roles.module.css";

type Roles = Partial<Record<keyof typeof DEMO_ACCOUNTS, [name: string, sees: string]>>;

/** @english */
const GROUPS: Record<string, Roles> = {
  "The staff": {
    admin: ["Admin", "Everything, with the settings"],
    admissions: ["Admissions", "Applicants to review and admit"],
    instructor: ["Instructor", "The register and the gradebook"],
    coach: ["Coach", "Students who need help, and why"],
    finance: ["Finance", "What is owed and what was paid"],
    partnerships: ["Partnerships", "Employers, jobs and placements"],
    viewer: ["Viewer", "Records and reports, to read only"],
  },
  Partners: {
    employer: ["Hiring manager", "Matches, interviews and offers"],
    hr: ["HR user", "The same company's paperwork"],
    rival: ["Another company", "Sees nothing of the first"],
    university: ["University", "How its students are doing"],
  },
  Learners: {
    beforeTerm: ["Admitted student", "Waiting for the first day"],
    inTerm: ["Student in class", "Timetable, attendance and grades"],
    student: ["Graduate", "Looking for a first job"],
  },
};

/** The page's action handles the intent "enter". @english */
export function DemoRoles({ addresses }: { addresses: string[] }): ReactNode {
  return Object.entries(GROUPS).map(([title, roles]) => (
    <section key={title} className={classes.group} aria-label={title}>
      <h2>{title}</h2>
      {Object.entries(roles).map(
        ([key, [name, sees]]) =>
          addresses.includes(DEMO_ACCOUNTS[key as keyof Roles]) && (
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
          <strong>Applicant</strong> Applies without an account
        </Link>
      )}
    </section>
  ));
}
