import { Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { BOOTCAMPS, JOB_INTENTIONS, type Wizard } from "~/features/admissions/labels";
import { RELOCATE } from "~/features/candidates/labels";
import { EducationFields, ExperienceFields } from "~/features/candidates/ui/background-fields";
import { DemographicFields } from "~/features/candidates/ui/demographic-fields";
import { IdentityFields, type Prefill, TermsField } from "~/features/candidates/ui/identity-fields";
import type { Programme } from "~/features/school/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { SOURCES } from "~/features/site/labels";
import { FieldRow } from "~/ui/forms/action-form";
import { CheckboxField, optionsOf, SelectField } from "~/ui/forms/fields";
import { PhotoField, ResumeField } from "~/ui/forms/file-field";
import { TextareaField } from "~/ui/forms/textarea-field";
import { ProgrammePitch } from "./programme-pitch";

interface PageProps {
  programmes: Programme[];
  prefill: Prefill;
  wizard: Wizard;
}

function AboutYouPage({ programmes, prefill, wizard }: PageProps): ReactNode {
  const [course, setCourse] = useState(prefill.course);
  const programme = programmes.find(({ code }) => code === course);
  return (
    <>
      <IdentityFields prefill={prefill} />
      <FieldRow>
        <SelectField
          name="course"
          label="Program"
          placeholder="Select Program"
          options={programmeOptions(programmes)}
          defaultValue={prefill.course}
          onChange={(event) => setCourse(event.target.value)}
        />
        <SelectField
          name="relocate"
          label="Would you relocate?"
          options={optionsOf(RELOCATE)}
          defaultValue={prefill.relocate}
        />
      </FieldRow>
      {wizard === "bootcamp" && (
        <SelectField
          name="bootCamp"
          label="Which bootcamp did you finish?"
          options={optionsOf(BOOTCAMPS)}
          defaultValue={prefill.bootCamp}
        />
      )}
      {programme && <ProgrammePitch programme={programme} />}
    </>
  );
}

function EducationPage({ prefill }: PageProps): ReactNode {
  return <EducationFields prefill={prefill} noneLabel="I have no college education to list" />;
}

function ExperiencePage({ prefill }: PageProps): ReactNode {
  return <ExperienceFields prefill={prefill} noneLabel="I have no work experience yet" />;
}

function AccommodationFields({ prefill }: Pick<PageProps, "prefill">): ReactNode {
  const [needed, setNeeded] = useState(Boolean(prefill.needsAccommodation));
  return (
    <>
      <CheckboxField
        name="needsAccommodation"
        label="I need an accommodation for the assessment"
        description="For example extra time. Only the school sees this."
        defaultChecked={needed}
        onChange={({ target }) => setNeeded(target.checked)}
      />
      {needed && (
        <TextareaField
          name="accommodation"
          label="What would help? (optional)"
          rows={2}
          defaultValue={prefill.accommodation}
        />
      )}
    </>
  );
}

function DocumentsPage({ prefill, wizard }: PageProps): ReactNode {
  return (
    <>
      <SelectField
        name="seeksWork"
        label="Will you look for a job in this field afterwards?"
        description="It helps us report our results honestly. Employers never see it."
        options={optionsOf(JOB_INTENTIONS)}
        defaultValue={prefill.seeksWork}
      />
      <SelectField
        name="hearAbout"
        label="Where did you hear about us?"
        options={optionsOf(SOURCES)}
        defaultValue={prefill.hearAbout}
      />
      <FieldRow>
        <ResumeField />
        {wizard === "standard" && <PhotoField />}
      </FieldRow>
      <AccommodationFields prefill={prefill} />
      <CheckboxField
        defaultChecked={Boolean(prefill.showToEmployers)}
        name="showToEmployers"
        label="Show my profile to employers when I am ready to be hired"
        description="They see your name, photo, resume, education, experience, grades and the code that you write in the assessment."
      />
      <CheckboxField
        defaultChecked={Boolean(prefill.showToUniversity)}
        name="showToUniversity"
        label="Let my university follow my progress"
        description="It sees your name, photo, program, cohort and grades."
      />
      <Text size="sm" c="dimmed">
        You can change who sees you later, in your student account.
      </Text>
      <TermsField accepted={Boolean(prefill.acceptTerms)} />
    </>
  );
}

interface WizardPage {
  title: string;
  lead: string;
  /** The fields that it holds, by the first part of their names. */
  fields: string[];
  Body(props: PageProps): ReactNode;
}

/** The sixth page is the confirmation. */
export const WIZARD_PAGES: WizardPage[] = [
  {
    title: "Welcome. Let's start with you",
    lead: "Applying takes about ten minutes. Have your documents at hand.",
    fields: ["first", "last", "email", "course", "relocate", "bootCamp"],
    Body: AboutYouPage,
  },
  {
    title: "Voluntary self-identification",
    lead: "We welcome every applicant equally. These answers play no part in any decision, and no employer or university ever sees yours. At the school, only staff who are given a special grant can read them, as for a funder's report, and each read is logged. Everybody else sees only totals of closed groups, with small numbers hidden.",
    fields: ["ethnicity", "gender", "veteran", "disabilities"],
    Body: DemographicFields,
  },
  { title: "Education", lead: "Add up to three, finished or not.", fields: ["education"], Body: EducationPage },
  {
    title: "Experience",
    lead: "Any job counts, in tech or not. Add up to three.",
    fields: ["experience"],
    Body: ExperiencePage,
  },
  {
    title: "Your plans and documents",
    lead: "Nothing more to fill in after this.",
    fields: ["seeksWork", "accommodation", "hearAbout", "resume", "photo", "acceptTerms"],
    Body: DocumentsPage,
  },
];

export function pageOf(field: string): number {
  return WIZARD_PAGES.findIndex(({ fields }) => fields.includes(field.split(/[.[]/)[0] ?? ""));
}
