import { Button, Group, Progress, Text } from "@mantine/core";
import { IconMailCheck } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link } from "react-router";
import type { Wizard } from "~/features/admissions/labels";
import { type Prefill, usePrefill } from "~/features/candidates/ui/identity-fields";
import { countVisit } from "~/features/site/ui/count-visit";
import type { Programme } from "~/features/training/schemas";
import type { Problem } from "~/platform/problem";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import { useHydrated } from "~/ui/use-hydrated";
import { useSubmissionKey } from "~/ui/use-submission-key";
import classes from "./wizard.module.css";
import { pageOf, WIZARD_PAGES } from "./wizard-pages";

const LAST_PAGE = WIZARD_PAGES.length - 1;

type Check = typeof import("./check-pages").problemUpTo;

/** The checks weigh a fifth of the page, so they load once somebody starts typing. Without them the server still checks. */
function loadCheck(): Promise<Check> {
  return import("./check-pages").then(
    (module) => module.problemUpTo,
    () => () => undefined,
  );
}

function StepBar({ page }: { page: number }): ReactNode {
  return (
    <div className={classes.progress}>
      <Progress
        value={page * 20}
        size="sm"
        color="var(--accent)"
        transitionDuration={400}
        aria-label="Application progress"
      />
      <Text size="sm" c="dimmed">
        Step {page + 1} of {WIZARD_PAGES.length + 1}
      </Text>
    </div>
  );
}

function Submitted({ applicant }: { applicant: Prefill }): ReactNode {
  useEffect(() => countVisit("submit_application_clicked"), []);
  return (
    <Sheet
      icon={IconMailCheck}
      title="Application Submitted"
      lead="Thank you. A team member will reach out in 3-5 business days."
    >
      <StepBar page={WIZARD_PAGES.length} />
      <Notice>We have sent a mail to {applicant.email}. Please open it and confirm your application.</Notice>
      <Group justify="center">
        <Button component={Link} to="/bc-exam-start" state={applicant} size="md">
          Take the assessment
        </Button>
        <Button component={Link} to="/" size="md" variant="default">
          Return Home
        </Button>
      </Group>
    </Sheet>
  );
}

/** One form whose pages are hidden, not removed, so that going back and forth loses neither text nor chosen files. */
export function ApplicationWizard({ programmes, wizard }: { programmes: Programme[]; wizard: Wizard }): ReactNode {
  const form = useActionForm<Prefill>();
  const prefill = usePrefill();
  const submissionKey = useSubmissionKey();
  const hydrated = useHydrated();
  const [page, setPage] = useState(0);
  const [handled, setHandled] = useState<Problem>();
  if (form.problem !== handled) {
    setHandled(form.problem);
    const withErrors = Object.keys(form.problem?.fields ?? {}).map(pageOf);
    setPage(Math.min(page, ...withErrors.filter((index) => index >= 0)));
  }

  const step = form.result ? WIZARD_PAGES.length : page;
  const shownStep = useRef(step);
  useEffect(() => {
    if (shownStep.current === step) return;
    shownStep.current = step;
    if (document.activeElement?.matches("[aria-invalid=true]")) return;
    document.querySelector("h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [step]);

  const check = useRef<Check>(undefined);
  useEffect(() => {
    form.element.current?.addEventListener("input", loadCheck, { once: true });
  }, [form.element]);

  function advance(): boolean {
    const element = form.element.current;
    if (!element || !check.current) {
      void loadCheck().then((loaded) => {
        // Several clicks may be waiting for it, and they count as one.
        if (check.current) return;
        check.current = loaded;
        element?.requestSubmit();
      });
      return false;
    }
    const problem = check.current(page, element, wizard);
    form.show(problem);
    if (!problem && page < LAST_PAGE) setPage(page + 1);
    return !problem && page === LAST_PAGE;
  }

  if (form.result) return <Submitted applicant={form.result} />;
  const { title = "", lead } = WIZARD_PAGES[page] ?? {};
  return (
    <Sheet wide title={title} lead={lead}>
      <StepBar page={page} />
      <noscript>The application needs JavaScript. Please switch it on and load this page again.</noscript>
      <ActionForm form={form} multipart values={{ submissionKey }} beforeSubmit={advance}>
        {WIZARD_PAGES.map(({ title: name, Body }, index) => (
          <div key={name} className={classes.page} hidden={index !== page}>
            <Body programmes={programmes} prefill={prefill} wizard={wizard} />
          </div>
        ))}
        <div className={classes.buttons}>
          {page > 0 && (
            <Button variant="default" size="md" disabled={form.pending} onClick={() => setPage(page - 1)}>
              Back
            </Button>
          )}
          <Text size="sm" c="dimmed" role="status">
            {form.pending && "Uploading your files…"}
          </Text>
          <SubmitButton size="md" disabled={!hydrated}>
            {page === LAST_PAGE ? "Submit" : "Continue"}
          </SubmitButton>
        </div>
      </ActionForm>
    </Sheet>
  );
}
