import type { ReactNode } from "react";
import { RELOCATE } from "~/features/candidates/background-labels";
import { backgroundParts } from "~/features/candidates/background-parts";
import { MAX_PROJECTS, MAX_SKILLS } from "~/features/candidates/labels";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Parts } from "~/platform/edits";
import { pickParts } from "~/platform/edits";
import { Trans, t } from "~/platform/macros";
import { Facts } from "~/ui/facts";
import { EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { Entries } from "~/ui/forms/entries";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { PlaceAsRead } from "~/ui/place";
import { Panel } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import { backgroundPrefill, EducationFields, ExperienceFields } from "./background-fields";
import { EducationList, ExperienceList } from "./profile";
import { ProjectList } from "./project-list";

interface SectionProps {
  /** Also its anchor, and the intent that the page's action handles. */
  id: string;
  title: string;
  fields: ReactNode;
  editing: Parts;
  /** Advice, shown while the section is empty. */
  hint: string | false;
  children: ReactNode;
}

function Section({ id, title, fields, editing, hint, children }: SectionProps): ReactNode {
  const dialog = (
    <EditDialog what={title.toLowerCase()}>
      {(close) => (
        <ActionForm intent={id} editing={editing} onDone={close}>
          {fields}
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              <Trans>Cancel</Trans>
            </Button>
            <SubmitButton>
              <Trans>Save</Trans>
            </SubmitButton>
          </Group>
        </ActionForm>
      )}
    </EditDialog>
  );
  return (
    <div id={id}>
      <Panel title={title} aside={dialog}>
        {hint ? <Text c="dimmed">{hint}</Text> : children}
      </Panel>
    </div>
  );
}

function AboutFields({ profile }: { profile: CandidateProfile }): ReactNode {
  return (
    <>
      <TextField
        name="headline"
        label={t`Headline`}
        description={t`One line on what you do well. It stands under your name.`}
        defaultValue={profile.headline ?? ""}
      />
      <TextField name="desiredRole" label={t`Desired role`} defaultValue={profile.desiredRole ?? ""} />
      <TextField
        name="location"
        label={t`Location`}
        description={t`City and state are enough.`}
        defaultValue={profile.location ?? ""}
      />
      <SelectField
        name="relocate"
        label={t`Relocation`}
        placeholder={t`I would rather not say`}
        options={optionsOf(RELOCATE)}
        defaultValue={profile.relocate ?? ""}
      />
    </>
  );
}

function ProjectFields({ projects }: Pick<CandidateProfile, "projects">): ReactNode {
  return (
    <Entries name="projects" noun={t`Project`} most={MAX_PROJECTS} prefill={backgroundPrefill({ projects })}>
      {(field) => (
        <>
          <TextField {...field("name")} label={t`Project name`} />
          <TextareaField {...field("description")} label={t`What it does, and your part (optional)`} rows={3} />
          <TextField
            {...field("url")}
            label={t`Link (optional)`}
            inputMode="url"
            autoCapitalize="none"
            placeholder="https://"
          />
        </>
      )}
    </Entries>
  );
}

/** The written parts of a student's own profile. Each opens in a dialog and saves on its own. */
export function ProfileSections({ profile }: { profile: CandidateProfile }): ReactNode {
  const { headline, desiredRole, location, relocate, skills, projects, education, experience } = profile;
  const about = {
    [t`Headline`]: headline,
    [t`Desired role`]: desiredRole,
    [t`Location`]: location && <PlaceAsRead location={location} place={profile.place} />,
    [t`Relocation`]: relocate && RELOCATE[relocate],
  };
  const prefill = backgroundPrefill({ education, experience });
  return (
    <>
      <Section
        id="about"
        editing={pickParts(profile, "headline", "desiredRole", "location", "relocate")}
        title={t`Summary`}
        fields={<AboutFields profile={profile} />}
        hint={!Object.values(about).some(Boolean) && t`Say what you do, which job you want and where.`}
      >
        <Facts items={about} />
      </Section>
      <Section
        id="skills"
        editing={{ skills }}
        title={t`Skills`}
        fields={
          <TextareaField
            name="skills"
            label={t`Your skills`}
            description={t`Up to ${MAX_SKILLS}, with commas between them, such as: Java, SQL, Git`}
            defaultValue={skills.join(", ")}
          />
        }
        hint={skills.length === 0 && t`List the languages and tools that you could be interviewed on.`}
      >
        <Tags items={skills} />
      </Section>
      <Section
        id="projects"
        editing={{ projects }}
        title={t`Projects`}
        fields={<ProjectFields projects={projects} />}
        hint={projects.length === 0 && t`Show something that you have built. Coursework counts.`}
      >
        <ProjectList projects={projects} />
      </Section>
      <Section
        id="experience"
        editing={pickParts(backgroundParts(profile), "experience")}
        title={t`Experience`}
        fields={<ExperienceFields prefill={prefill} />}
        hint={experience.length === 0 && t`Any job counts, in tech or not.`}
      >
        <ExperienceList experience={experience} />
      </Section>
      <Section
        id="education"
        editing={pickParts(backgroundParts(profile), "education")}
        title={t`Education`}
        fields={<EducationFields prefill={prefill} />}
        hint={education.length === 0 && t`Add a college or university, if you went to one.`}
      >
        <EducationList education={education} />
      </Section>
    </>
  );
}
