import { Button, Group, Progress, Text } from "@mantine/core";
import { IconMailCheck } from "@tabler/icons-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import type { Wizard } from "~/features/admissions/labels";
import { ASSESSMENT_PATHS } from "~/features/candidates/paths";
import { type Prefill, usePrefill } from "~/features/candidates/ui/identity-fields";
import type { Programme } from "~/features/school/schemas";
import { countVisit } from "~/features/site/ui/count-visit";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";
import { useHydrated } from "~/ui/use-hydrated";
import { useSubmissionKey } from "~/ui/use-submission-key";
import { useDraft } from "./use-draft";
import classes from "./wizard.module.css";
import { pageOf, WIZARD_PAGES } from "./wizard-pages";

const LAST_PAGE = WIZARD_PAGES.length - 1;

const SUBMITTED = "#submitted";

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

function Submitted({ applicant, wizard }: { applicant: Prefill; wizard: Wizard }): ReactNode {
  const assessment = `${ASSESSMENT_PATHS[wizard]}?course=${encodeURIComponent(applicant.course ?? "")}`;
  return (
    <Sheet
      icon={IconMailCheck}
      title="Application Submitted"
      lead="Thank you. A team member will reach out in 3-5 business days."
    >
      <StepBar page={WIZARD_PAGES.length} />
      <Notice>We have sent a mail to {applicant.email}. Please open it and confirm your application.</Notice>
      {applicant.needsAccommodation && (
        <Notice tone="warm">
          You asked for an accommodation. You may want to wait for our answer before you take the assessment.
        </Notice>
      )}
      <Group justify="center">
        <Button component={Link} to={assessment} state={applicant} size="md">
          Take the assessment
        </Button>
        <Button component={Link} to="/" size="md" variant="default">
          Return Home
        </Button>
      </Group>
    </Sheet>
  );
}

/** The step is the address's fragment, so that Back and a reload work, and neither needs the server. */
function useStep(): { page: number; turnTo(page: number): void } {
  const { hash, search, state } = useLocation();
  const navigate = useNavigate();
  const number = useHydrated() ? Number(/^#step-(\d)$/.exec(hash)?.[1] ?? 1) : 1;
  const page = Math.max(0, Math.min(number - 1, LAST_PAGE));
  const shown = useRef(page);
  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    (
      document.querySelector<HTMLElement>(":not([hidden]) > * [aria-invalid=true]:not([hidden] *)") ??
      document.querySelector("h1")
    )?.focus();
  }, [page]);
  return {
    page,
    turnTo: (target) => void (target !== page && navigate({ search, hash: `#step-${target + 1}` }, { state })),
  };
}

/** One form whose pages are hidden, not removed, so that going back and forth loses neither text nor chosen files. */
function WizardForm({ programmes, wizard }: { programmes: Programme[]; wizard: Wizard }): ReactNode {
  const form = useActionForm<Prefill>();
  const passedOn = usePrefill();
  const draft = useDraft(wizard, passedOn);
  const prefill = draft.restored ?? passedOn;
  const newKey = useSubmissionKey();
  const hydrated = useHydrated();
  const navigate = useNavigate();
  const { page, turnTo } = useStep();

  const showFirstError = useEffectEvent((fields: string[]) =>
    turnTo(Math.min(page, ...fields.map(pageOf).filter((index) => index >= 0))),
  );
  useEffect(() => showFirstError(Object.keys(form.problem?.fields ?? {})), [form.problem]);

  // After the render, so that an entry that was just added or removed is counted.
  const saveDraft = (): void => void setTimeout(() => form.element.current && draft.save(form.element.current));

  const check = useRef<Check>(undefined);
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
    if (!problem && page < LAST_PAGE) turnTo(page + 1);
    return !problem && page === LAST_PAGE;
  }

  function finish(): void {
    draft.discard();
    countVisit("submit_application_clicked");
    void navigate({ search: location.search, hash: SUBMITTED }, { state: form.result, replace: true });
  }

  const { title = "", lead } = WIZARD_PAGES[page] ?? {};
  const incomplete = page === LAST_PAGE ? "Please complete all fields and upload your resume." : undefined;
  return (
    <Sheet wide title={title} lead={lead}>
      <StepBar page={page} />
      <noscript>The application needs JavaScript. Please switch it on and load this page again.</noscript>
      <ActionForm
        form={form}
        multipart
        values={{ submissionKey: prefill.submissionKey || newKey }}
        incomplete={incomplete}
        beforeSubmit={advance}
        onDone={finish}
      >
        {WIZARD_PAGES.map(({ title: name, Body }, index) => (
          // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: it only overhears its fields and buttons
          <div
            key={`${name} ${draft.restored ? "restored" : "new"}`}
            className={classes.page}
            hidden={index !== page}
            onChange={saveDraft}
            onClick={saveDraft}
            onInput={loadCheck}
          >
            <Body programmes={programmes} prefill={prefill} wizard={wizard} />
          </div>
        ))}
        <div className={classes.buttons}>
          {page > 0 && (
            <Button variant="default" size="md" disabled={form.pending} onClick={() => turnTo(page - 1)}>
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

export function ApplicationWizard(props: { programmes: Programme[]; wizard: Wizard }): ReactNode {
  const { hash, state } = useLocation();
  const submitted = useHydrated() && hash === SUBMITTED && state;
  useEffect(() => {
    if (submitted) document.querySelector("h1")?.focus();
  }, [submitted]);
  return submitted ? <Submitted applicant={state} wizard={props.wizard} /> : <WizardForm {...props} />;
}
