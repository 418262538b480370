import { IconEye } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { FieldSheet } from "~/features/candidates/field-schemas";
import { answersForm } from "~/features/candidates/field-schemas";
import {
  aboutInput,
  educationInput,
  experienceInput,
  fileKindInput,
  projectsInput,
  skillsForm,
} from "~/features/candidates/profile-schemas";
import { consentInput } from "~/features/candidates/schemas";
import { ConsentSwitch } from "~/features/candidates/ui/consent-switch";
import { FieldsPanel } from "~/features/candidates/ui/fields-panel";
import { ProfileChecklist } from "~/features/candidates/ui/profile-checklist";
import { ProfileFiles } from "~/features/candidates/ui/profile-files";
import { ProfileSections } from "~/features/candidates/ui/profile-sections";
import { OwnVisibility } from "~/features/reports/ui/own-visibility";
import { Trans, t } from "~/platform/macros";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/profile";
import { loadOwnRecord, type OwnRecord } from "./own-record";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context }: Route.LoaderArgs): Promise<OwnRecord & { sheet: FieldSheet }> {
  const record = await loadOwnRecord(context);
  return { ...record, sheet: (await context.api.candidates.getFieldSheet({ id: record.profile.id })).items };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { profile, candidates } = args.context.api;
  return submitForm(args, {
    about: withForm(aboutInput, profile.saveAbout),
    skills: withForm(skillsForm, profile.saveSkills),
    projects: withForm(projectsInput, profile.saveProjects),
    experience: withForm(experienceInput, profile.saveExperience),
    education: withForm(educationInput, profile.saveEducation),
    removeFile: withForm(fileKindInput, profile.removeFile),
    fields: withForm(answersForm, candidates.saveFieldAnswers),
    consent: withForm(consentInput, candidates.setConsent),
  });
}

export default function StudentProfile({ loaderData: { profile, standing, sheet } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={t`Student Profile`}
        lead={t`Employers read this beside your grades. Each part saves on its own.`}
      >
        <Button component={Link} to="/student_profile/preview" leftSection={<IconEye size={18} aria-hidden />}>
          <Trans>See it as employers do</Trans>
        </Button>
      </PageHeader>
      <Columns
        sideFirst
        side={
          <>
            <ProfileChecklist profile={profile} />
            <div id="consent">
              <Panel title={t`Who may see you`}>
                <ConsentSwitch audience="employers" granted={standing.sharedWithEmployers} />
                <ConsentSwitch audience="university" granted={standing.sharedWithUniversity} />
                <OwnVisibility standing={standing} />
              </Panel>
            </div>
          </>
        }
      >
        <ProfileSections profile={profile} />
        <FieldsPanel id={profile.id} sheet={sheet} title={t`Your details`} />
        <ProfileFiles profile={profile} />
      </Columns>
    </>
  );
}
