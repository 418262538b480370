import { IconInfoCircle, IconMailCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useEffect } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { ASSESSMENT_PATHS } from "~/features/candidates/track-paths";
import { promisedDays } from "~/features/school/labels";
import { Trans, t } from "~/platform/macros";
import type { Prefill } from "~/ui/forms/entries";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { useHydrated } from "~/ui/use-hydrated";
import type { WizardProps } from "./wizard-form";
import { WizardForm } from "./wizard-form";
import { StepBar } from "./wizard-steps";

const SUBMITTED = "#submitted";

function Submitted({ applicant, track, forms, mode }: WizardProps & { applicant: Prefill }): ReactNode {
  const school = useSchool();
  const assessed = applicant.next === "assessment";
  const { pages = [] } = forms.find(({ course }) => course === applicant.course) ?? {};
  const assessment = `${ASSESSMENT_PATHS[track]}?course=${encodeURIComponent(applicant.course ?? "")}`;
  if (applicant.stopped)
    return (
      <Sheet
        icon={IconInfoCircle}
        title={t`Your application cannot go further`}
        lead={<span style={{ whiteSpace: "pre-line" }}>{applicant.stopped}</span>}
      >
        <Notice>
          <Trans>If we have misunderstood something, please contact the school, and a person will look at it.</Trans>
        </Notice>
      </Sheet>
    );
  return (
    <Sheet
      icon={IconMailCheck}
      title={t`Application Submitted`}
      lead={
        applicant.next === "steps"
          ? t`Thank you. There are a few more steps, and our mail leads you to them.`
          : t`Thank you. A team member will reach out in ${promisedDays(school)}.`
      }
    >
      <StepBar page={pages.length} pages={pages.length} />
      <Notice>
        <Trans>We have sent a mail to {applicant.email}. Please open it and confirm your application.</Trans>
      </Notice>
      {assessed && applicant.needsAccommodation && (
        <Notice tone="warm">
          <Trans>
            You asked for an accommodation. You may want to wait for our answer before you take the assessment.
          </Trans>
        </Notice>
      )}
      <Group justify="center">
        {assessed && (
          // An assessment needs its cookie, which a browser withholds from a frame.
          <Button
            component={Link}
            to={assessment}
            state={applicant}
            size="md"
            target={mode === "embedded" ? "_blank" : undefined}
          >
            <Trans>Take the assessment</Trans>
          </Button>
        )}
        {mode !== "embedded" && (
          <Button component={Link} to="/" size="md" variant="default">
            <Trans>Return Home</Trans>
          </Button>
        )}
      </Group>
    </Sheet>
  );
}

export function ApplicationWizard(props: WizardProps): ReactNode {
  const { hash, search, state } = useLocation();
  const navigate = useNavigate();
  const submitted = useHydrated() && hash === SUBMITTED && state;
  useEffect(() => {
    if (submitted) document.querySelector("h1")?.focus();
  }, [submitted]);
  if (submitted) return <Submitted {...props} applicant={state} />;
  return (
    <WizardForm
      {...props}
      onSent={(applicant) => void navigate({ search, hash: SUBMITTED }, { state: applicant, replace: true })}
    />
  );
}
