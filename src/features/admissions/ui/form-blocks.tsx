import { IconFileText, IconPhoto } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useEffect, useState } from "react";
import type { BuiltInKey } from "~/features/admissions/form";
import {
  fieldOfBlock,
  isBuiltInBlock,
  JOB_INTENTIONS,
  MAX_LINKS,
  SELF_IDENTIFICATION_NOTICE,
} from "~/features/admissions/form";
import type { ApplicationForm, FormBlock } from "~/features/admissions/form-schemas";
import { RELOCATE } from "~/features/candidates/background-labels";
import { EducationFields, ExperienceFields } from "~/features/candidates/ui/background-fields";
import { DemographicFields } from "~/features/candidates/ui/demographic-fields";
import type { FieldQuestion } from "~/features/school/field-kinds";
import { AnswerField } from "~/features/school/ui/answer-field";
import { CODE_SEPARATOR, offered } from "~/platform/choices";
import { ANSWER_FILES, DOCUMENT_FILES, PICTURE_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { t } from "~/platform/macros";
import { say } from "~/platform/words";
import { useFormState } from "~/ui/forms/action-form";
import type { Prefill } from "~/ui/forms/entries";
import type { Option } from "~/ui/forms/fields";
import { CheckboxField, choiceOptions, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Text } from "~/ui/kit/text";
import { Uses, useSchool } from "~/ui/school";

interface BlockProps {
  block: FormBlock;
  form: ApplicationForm;
  prefill: Prefill;
}

/** Under this and its input's name, the first values have the name of a file that is kept with the draft. */
export const KEPT_FILE = "kept:";

const worded = ({ required, help }: FormBlock, label: string) => ({
  label: required ? label : t`${label} (optional)`,
  description: help,
});

function FileBlock({ block, prefill, label }: BlockProps & { label: string }): ReactNode {
  const { key } = block;
  const [chosen, setChosen] = useState<{ name: string; url: string | undefined }>();
  useEffect(() => () => void (chosen?.url && URL.revokeObjectURL(chosen.url)), [chosen]);
  const [isPhoto, kept] = [key === "photo", prefill[KEPT_FILE + key]];
  return (
    <>
      <DropBox
        name={key}
        {...worded(block, label)}
        {...(isPhoto ? PICTURE_FILES : key === "resume" ? DOCUMENT_FILES : ANSWER_FILES)}
        maxBytes={isPhoto ? LIMITS.photoBytes : LIMITS.documentBytes}
        icon={isPhoto ? IconPhoto : IconFileText}
        error={useFormState().field(key).error}
        status={chosen?.name ?? kept}
        preview={chosen?.url}
        onChoose={(file) =>
          setChosen(file && { name: file.name, url: isPhoto ? URL.createObjectURL(file) : undefined })
        }
      />
      {kept && <input type="hidden" name={KEPT_FILE + key} value={kept} />}
      {kept && <input type="hidden" name="keptFiles" value={key} />}
    </>
  );
}

function Select({
  block,
  prefill,
  label,
  options,
  usualHelp,
}: BlockProps & { label: string; options: Option[]; usualHelp?: string }): ReactNode {
  return (
    <SelectField
      name={block.key}
      {...worded(block, label)}
      description={block.help ?? usualHelp}
      options={options}
      defaultValue={prefill[block.key]}
    />
  );
}

/** For a block of several inputs. */
function Introduction({ children }: { children: string | undefined }): ReactNode {
  return children && <Text c="dimmed">{children}</Text>;
}

function Accommodation({ block, form, prefill }: BlockProps): ReactNode {
  const [needed, setNeeded] = useState(Boolean(prefill.needsAccommodation));
  return (
    <>
      <CheckboxField
        name="needsAccommodation"
        label={form.assessed ? t`I need an accommodation for the assessment` : t`I need an accommodation`}
        description={
          block.help ??
          (form.assessed ? t`For example extra time. Only the school sees this.` : t`Only the school sees this.`)
        }
        defaultChecked={needed}
        onChange={({ target }) => setNeeded(target.checked)}
      />
      {needed && (
        <TextareaField
          name="accommodation"
          label={t`What would help? (optional)`}
          rows={2}
          defaultValue={prefill.accommodation}
        />
      )}
    </>
  );
}

/** What it means is ours to say, so the school's help only follows that. */
function Consent({ block, prefill, label, meaning }: BlockProps & Record<"label" | "meaning", string>): ReactNode {
  const description = [meaning, t`You can change this later, in your student account.`, block.help]
    .filter(Boolean)
    .join(" ");
  return (
    <CheckboxField
      name={block.key}
      label={label}
      description={description}
      defaultChecked={Boolean(prefill[block.key])}
    />
  );
}

const BUILT_IN_VIEWS: Record<BuiltInKey, (props: BlockProps) => ReactNode> = {
  phone: ({ block, prefill }) => (
    <TextField
      name="phone"
      {...worded(block, t`Phone number`)}
      type="tel"
      autoComplete="tel"
      defaultValue={prefill.phone}
    />
  ),
  location: ({ block, prefill }) => (
    <TextField
      name="location"
      {...worded(block, t`Where do you live?`)}
      placeholder={t`Town, state`}
      defaultValue={prefill.location}
    />
  ),
  relocate: (props) => <Select {...props} label={t`Would you relocate?`} options={optionsOf(RELOCATE)} />,
  resume: (props) => <FileBlock {...props} label={t`Resume`} />,
  photo: (props) => <FileBlock {...props} label={t`Profile Picture`} />,
  education: ({ block, prefill }) => (
    <>
      <Introduction>{block.help}</Introduction>
      <EducationFields
        prefill={prefill}
        {...(block.required && { noneLabel: t`I have no college education to list` })}
      />
    </>
  ),
  experience: ({ block, prefill }) => (
    <>
      <Introduction>{block.help}</Introduction>
      <ExperienceFields prefill={prefill} {...(block.required && { noneLabel: t`I have no work experience yet` })} />
    </>
  ),
  links: ({ block, prefill }) =>
    Array.from({ length: MAX_LINKS }, (_, index) => `links[${index}]`).map((name, index) => (
      <TextField
        key={name}
        name={name}
        {...(index === 0
          ? worded(block, t`A link to your profile or work`)
          : { label: t`Link ${index + 1} (optional)` })}
        inputMode="url"
        autoCapitalize="none"
        defaultValue={prefill[name]}
      />
    )),
  demographics: ({ block, prefill }) => (
    <>
      <Introduction>{say(SELF_IDENTIFICATION_NOTICE)}</Introduction>
      <Introduction>{block.help}</Introduction>
      <DemographicFields prefill={prefill} />
    </>
  ),
  seeksWork: (props) => (
    <Select
      {...props}
      label={t`Will you look for a job in this field afterwards?`}
      usualHelp={t`It helps us report our results honestly. Employers never see it.`}
      options={optionsOf(JOB_INTENTIONS)}
    />
  ),
  hearAbout: function HearAbout(props) {
    return (
      <Select
        {...props}
        label={t`Where did you hear about us?`}
        options={choiceOptions(offered(useSchool().lists.sources))}
      />
    );
  },
  accommodation: Accommodation,
  showToEmployers: (props) => (
    <Consent
      {...props}
      label={t`Show my profile to employers when I am ready to be hired`}
      meaning={
        props.form.assessed
          ? t`They see your name, photo, resume, education, experience, grades and the code that you write in the assessment.`
          : t`They see your name, photo, resume, education, experience and grades.`
      }
    />
  ),
  showToUniversity: (props) => (
    <Uses part="universities">
      <Consent
        {...props}
        label={t`Let my university follow my progress`}
        meaning={t`It sees your name, photo, program, cohort and grades.`}
      />
    </Uses>
  ),
};

function whoReads({ sensitive, visibility }: FieldQuestion): string | undefined {
  if (sensitive)
    return t`This plays no part in any decision. Only staff who are given a special permission can read it, and each read is logged.`;
  return visibility === "profile" ? t`It goes on your profile, which employers see if you agree.` : undefined;
}

export function Block(props: BlockProps): ReactNode {
  const { block, form, prefill } = props;
  if (isBuiltInBlock(block.key)) {
    const View = BUILT_IN_VIEWS[block.key];
    return <View {...props} />;
  }
  const field = fieldOfBlock(form.fields, block.key);
  if (!field) return null;
  const explained = { ...block, help: [block.help, whoReads(field)].filter(Boolean).join(" ") || undefined };
  if (field.type === "file") return <FileBlock {...props} block={explained} label={field.label} />;
  const typed = prefill[block.key] ?? "";
  return (
    <AnswerField
      field={field}
      {...worded(explained, field.label)}
      values={field.type === "choices" ? typed.split(CODE_SEPARATOR) : [typed]}
    />
  );
}
