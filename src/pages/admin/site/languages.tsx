import type { ReactNode } from "react";
import { Link } from "react-router";
import type { LanguageState } from "~/features/school/language-schemas";
import { languagesInput } from "~/features/school/language-schemas";
import { formatCount } from "~/platform/ratio";
import { SOURCE_LANGUAGE } from "~/platform/speech";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { SelectField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/languages";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<LanguageState[]> {
  return (await api.languages.listLanguages()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(languagesInput, args.context.api.languages.setLanguages));
}

function Progress({
  language: { tag, name, missing, untranslated },
  isDefault,
}: {
  language: LanguageState;
  isDefault: boolean;
}): ReactNode {
  const isBehind = !isDefault && untranslated > 0;
  return (
    <Panel
      title={name}
      aside={
        <Tag tone={isBehind ? "warm" : "good"}>
          {isDefault ? "Default" : isBehind ? `${formatCount(untranslated)} untranslated` : "All translated"}
        </Tag>
      }
    >
      <Text size="sm" c="dimmed">
        {isDefault
          ? "Write your pages, forms and mails in this language. What is already written in another can be given a version here."
          : "What has no translation is shown as you wrote it."}
        {missing > 0 &&
          ` Its file, ${tag}.po, lacks ${formatCount(missing)} of Foothold's own texts, which show in English.`}
      </Text>
      <Group>
        {isDefault && tag !== SOURCE_LANGUAGE && untranslated > 0 && (
          <Button component={Link} to={`${tag}?untranslated=on`} variant="default">
            {formatCount(untranslated)} shown as written
          </Button>
        )}
        {isBehind && (
          <Button component={Link} to={`${tag}?untranslated=on`}>
            Translate what is left
          </Button>
        )}
        <Button component={Link} to={tag} variant="default" aria-label={`All texts in ${name}`}>
          All texts
        </Button>
      </Group>
    </Panel>
  );
}

export default function Languages({ loaderData: languages }: Route.ComponentProps): ReactNode {
  const offered = languages.filter(({ on }) => on);
  const [first, ...others] = offered.map(({ tag }) => tag);
  const options = languages.map(({ tag, name }) => ({ value: tag, label: name }));
  return (
    <>
      <WebsiteHeader
        title="Languages"
        lead="For visitors, applicants and students. Staff and employers read English."
      />
      <Stack maw="40rem">
        <Panel>
          <ActionForm
            key={offered.map(({ tag }) => tag).join()}
            editing={{ first, others }}
            done="The languages are saved."
          >
            <SelectField
              name="first"
              label="Default language"
              description="For those whose own language you do not offer."
              placeholder={null}
              options={options}
              defaultValue={first}
            />
            <ChoiceField name="others" label="Also offer" multiple options={options} initial={others} />
            <SubmitButton variant="default" w="fit-content">
              Save
            </SubmitButton>
          </ActionForm>
        </Panel>
        {offered.map((language) => (
          <Progress key={language.tag} language={language} isDefault={language.tag === first} />
        ))}
      </Stack>
    </>
  );
}
