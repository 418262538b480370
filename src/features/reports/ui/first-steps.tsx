import { IconCircleCheckFilled, IconCircleDashed } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { FirstSteps } from "~/features/reports/first-steps";
import { PARTS_PAGE } from "~/features/school/part-labels";
import type { Part } from "~/platform/parts";
import { uses } from "~/platform/parts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Title, VisuallyHidden } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import classes from "./first-steps.module.css";

type Name = keyof FirstSteps["done"];

/** In the order in which to take them. */
const STAGES: Record<string, Partial<Record<Name, { title: string; why: string; to: string; part?: Part }>>> = {
  "To take applications": {
    programme: { title: "Set up your programs", why: "Each gets a page and a form.", to: "/admin/programs" },
    cohort: { title: "Add a cohort", why: "It holds the seats that you give out.", to: "/cohorts" },
    privacy: { title: "Publish your privacy policy", why: "Until then it is a template.", to: "/admin/site/privacy" },
    terms: { title: "Publish your terms", why: "Applicants have to accept them.", to: "/admin/site/terms" },
    mail: { title: "Connect a mail server", why: "Until then, read all mail in the Mailbox.", to: "/admin/health" },
    open: { title: "Open applications", why: "One switch for each program.", to: "/admin/programs" },
  },
  "When you have time": {
    parts: { title: "Choose the parts that you use", why: "Such as payments, coaching or funders.", to: PARTS_PAGE },
    paying: {
      title: "Say how to pay",
      why: "Give your bank details, or connect Stripe.",
      to: "/admin/payments/links",
      part: "payments",
    },
    staff: { title: "Invite your staff", why: "Each sees what their role needs.", to: "/admin/team" },
    brand: { title: "Add your logo or color", why: "Applicants see them on every page.", to: "/admin/site" },
    pages: { title: "Make the website your own", why: "Its pages speak in your name.", to: "/admin/site/pages" },
    assessment: {
      title: "Keep any assessment private",
      why: "One is optional, and ready-made answers are public.",
      to: "/admin/admissions/assessments",
      part: "assessments",
    },
    people: { title: "Import your people", why: "Or wait for the first applicant.", to: "/admin/candidates/import" },
    partner: { title: "Invite a partner", why: "An employer who may hire your graduates.", to: "/add_partner" },
  },
};

/** The page's action handles the intent "dismiss". */
export function FirstStepsPanel({ shown, done }: FirstSteps): ReactNode {
  const school = useSchool();
  if (!shown) return null;
  const stages = Object.entries(STAGES).map(([heading, all]) => ({
    heading,
    steps: Object.entries(all)
      .filter(([, { part }]) => !part || uses(school, part))
      .map(([name, step]) => ({ ...step, isDone: done[name as Name] })),
  }));
  const ticks = stages.flatMap(({ steps }) => steps.map(({ isDone }) => isDone));
  const count = ticks.filter(Boolean).length;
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
        <progress value={count} max={ticks.length} />
        {count} of {ticks.length} done
      </label>
      <div className={classes.stages}>
        {stages.map(({ heading, steps }) => (
          <div key={heading}>
            <Title order={3}>{heading}</Title>
            <ol className={classes.steps}>
              {steps.map(({ title, why, to, isDone }) => (
                <li key={title} data-done={isDone || undefined}>
                  {isDone ? (
                    <IconCircleCheckFilled size={22} aria-hidden />
                  ) : (
                    <IconCircleDashed size={22} aria-hidden />
                  )}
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
          </div>
        ))}
      </div>
    </Panel>
  );
}
