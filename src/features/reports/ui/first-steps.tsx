import { IconCircleCheckFilled, IconCircleDashed } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { FirstSteps } from "~/features/reports/first-steps";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { VisuallyHidden } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import classes from "./first-steps.module.css";

const STEPS: Record<keyof FirstSteps["done"], { title: string; why: string; to: string }> = {
  brand: { title: "Add your logo or color", why: "Applicants see them on every page.", to: "/admin/site" },
  pages: { title: "Make the website your own", why: "Its pages speak in your name.", to: "/admin/site/pages" },
  privacy: { title: "Publish your privacy policy", why: "Until then it is a template.", to: "/admin/site/privacy" },
  terms: { title: "Publish your terms", why: "Applicants have to accept them.", to: "/admin/site/terms" },
  mail: { title: "Connect a mail server", why: "Invitations and results go by mail.", to: "/admin/health" },
  programme: {
    title: "Set up your programs",
    why: "Each has its page, price and application.",
    to: "/admin/programs",
  },
  assessment: {
    title: "Keep any assessment private",
    why: "One is optional, and ready-made answers are public.",
    to: "/admin/admissions/assessments",
  },
  cohort: { title: "Add a cohort", why: "It holds the seats that you give out.", to: "/cohorts" },
  people: { title: "Import your people", why: "Or wait for the first applicant.", to: "/admin/candidates/import" },
  partner: { title: "Invite a partner", why: "An employer or a university.", to: "/add_partner" },
};

/** The page's action handles the intent "dismiss". */
export function FirstStepsPanel({ shown, done }: FirstSteps): ReactNode {
  if (!shown) return null;
  const steps = Object.entries(STEPS).map(([name, step]) => ({ ...step, isDone: done[name as keyof typeof STEPS] }));
  const count = steps.filter(({ isDone }) => isDone).length;
  return (
    <Panel
      title="Set up your school"
      aside={
        <ActionForm intent="dismiss">
          <SubmitButton variant="subtle" size="compact-sm" aria-label="Dismiss the checklist">
            Dismiss
          </SubmitButton>
        </ActionForm>
      }
    >
      <label className={classes.progress}>
        <progress value={count} max={steps.length} />
        {count} of {steps.length} done
      </label>
      <ol className={classes.steps}>
        {steps.map(({ title, why, to, isDone }) => (
          <li key={to} data-done={isDone || undefined}>
            {isDone ? <IconCircleCheckFilled size={22} aria-hidden /> : <IconCircleDashed size={22} aria-hidden />}
            <div>
              <PageLink to={to}>
                {title}
                {isDone && <VisuallyHidden> (done)</VisuallyHidden>}
              </PageLink>
              <p>{why}</p>
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
