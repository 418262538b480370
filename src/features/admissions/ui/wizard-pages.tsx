import { Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { BOOTCAMPS, type Wizard } from "~/features/admissions/labels";
import { DISABILITY_STATUSES, ETHNICITIES, GENDERS, RELOCATE, VETERAN_STATUSES } from "~/features/candidates/labels";
import { IdentityFields, type Prefill, TermsField } from "~/features/candidates/ui/identity-fields";
import { SOURCES } from "~/features/site/labels";
import type { Programme } from "~/features/training/schemas";
import { programmeOptions } from "~/features/training/ui/programme-options";
import { FieldRow } from "~/ui/forms/action-form";
import { CheckboxField, optionsOf, SelectField } from "~/ui/forms/fields";
import { PhotoField, ResumeField } from "~/ui/forms/file-field";
import { Tags } from "~/ui/surfaces";
import { EducationPage, ExperiencePage } from "./background-pages";
import classes from "./wizard.module.css";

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
      {programme && (
        <div className={classes.programme}>
          <strong>
            {programme.name}: {programme.weeks} weeks, {programme.hoursPerWeek} hours per week, remote-friendly
          </strong>
          <p>{programme.summary}</p>
          <Tags items={programme.skills} />
        </div>
      )}
    </>
  );
}

function DemographicsPage({ prefill }: PageProps): ReactNode {
  const question = (name: string, label: string, labels: Record<string, string>): ReactNode => (
    <SelectField name={name} label={label} options={optionsOf(labels)} defaultValue={prefill[name]} />
  );
  return (
    <>
      <FieldRow>
        {question("ethnicity", "Ethnicity", ETHNICITIES)}
        {question("gender", "Gender", GENDERS)}
      </FieldRow>
      <FieldRow>
        {question("veteran", "Veteran status", VETERAN_STATUSES)}
        {question("disabilities", "Disability status", DISABILITY_STATUSES)}
      </FieldRow>
    </>
  );
}

function DocumentsPage({ prefill, wizard }: PageProps): ReactNode {
  return (
    <>
      <SelectField
        name="hearAbout"
        label="Where did you hear about us?"
        options={optionsOf(SOURCES)}
        defaultValue={prefill.hearAbout}
      />
      <FieldRow>
        <ResumeField />
        {wizard === "general" && <PhotoField />}
      </FieldRow>
      <CheckboxField
        name="showToEmployers"
        label="Show my profile to employers when I am ready to be hired"
        description="They see your name, photo, resume, education, experience and grades."
      />
      <CheckboxField
        name="showToUniversity"
        label="Let my university follow my progress"
        description="It sees your name, photo, program, cohort and grades."
      />
      <Text size="sm" c="dimmed">
        Both are optional, and you can change them later in your student account.
      </Text>
      <TermsField />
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
    lead: "We welcome every applicant equally. These answers play no part in any decision, and no employer or university ever sees yours.",
    fields: ["ethnicity", "gender", "veteran", "disabilities"],
    Body: DemographicsPage,
  },
  { title: "Education", lead: "Add up to three, finished or not.", fields: ["education"], Body: EducationPage },
  {
    title: "Experience",
    lead: "Any job counts, in tech or not. Add up to three.",
    fields: ["experience"],
    Body: ExperiencePage,
  },
  {
    title: "Your documents",
    lead: "Nothing more to fill in after this.",
    fields: ["hearAbout", "resume", "photo", "acceptTerms"],
    Body: DocumentsPage,
  },
];

export function pageOf(field: string): number {
  return WIZARD_PAGES.findIndex(({ fields }) => fields.includes(field.split(/[.[]/)[0] ?? ""));
}
