import type { ReactNode } from "react";
import { useState } from "react";
import { data, Link } from "react-router";
import { MAILS_PAGE } from "~/features/messages/labels";
import type { AutomaticMail } from "~/features/messages/schemas";
import { rewordingInput } from "~/features/messages/schemas";
import { LetterPreview } from "~/features/messages/ui/letter-preview";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import { fillIn } from "~/platform/text-marks";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { Button } from "~/ui/kit/button";
import { Textarea } from "~/ui/kit/inputs";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/automatic-mail";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ mail: AutomaticMail; language: string }> {
  const { languages } = await api.school.getSchool();
  const wanted = new URL(request.url).searchParams.get("language");
  const language = (languages.find(({ tag }) => tag === wanted) ?? languages[0])?.tag ?? SOURCE_LANGUAGE;
  const mail = (await api.messages.listAutomaticMails({ language })).items.find(({ key }) => key === params.key);
  if (!mail) throw data(null, { status: 404 });
  return { mail, language };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(rewordingInput, args.context.api.messages.rewordMails));
}

const ROLES = { subject: "Subject", text: "Text", button: "Link" };

/** A value that has no sample shows as its name. */
function sampled(text: string, school: string): string {
  const samples = { first: "Alex", school, schoolName: school };
  const counted = text.replace(/\{\w+, plural,.*?other \{([^}]*)\}\}/g, (_, words: string) => words.replace("#", "3"));
  return fillIn(counted, samples).replace(/\{(\w+)\}/g, "[$1]");
}

function Editor({ mail: { sentences }, language }: Route.ComponentProps["loaderData"]): ReactNode {
  const [form, { name: school }] = [useActionForm(), useSchool()];
  const [typed, setTyped] = useState<Record<string, string>>({});
  const rows = sentences.map((one, place) => ({
    ...one,
    name: `sentences[${place}]`,
    was: one.own ?? one.usual,
    text: typed[one.source] ?? one.own ?? one.usual,
  }));
  const preview = (
    <Panel title="Preview">
      <LetterPreview
        language={language}
        lines={rows.map(({ role, text, usual }) => ({ role, text: sampled(text.trim() || usual, school) }))}
      />
      <Text size="sm" c="dimmed">
        This shows all that the mail can say. Each reader gets only the lines that apply to them.
      </Text>
    </Panel>
  );
  return (
    <Columns side={preview}>
      <Panel>
        <ActionForm
          form={form}
          values={{
            language,
            ...Object.fromEntries(
              rows.flatMap(({ name, source, was }) => [
                [`${name}.source`, source],
                [`${name}.was`, was],
              ]),
            ),
          }}
          done="Saved."
          onDone={() => setTyped({})}
        >
          {rows.map(({ name, source, role, usual, text, alsoIn }, place) => (
            <div key={source}>
              <Textarea
                name={`${name}.text`}
                lang={language}
                label={`${place + 1}. ${ROLES[role]}`}
                description={alsoIn > 0 && `Also in ${alsoIn} other ${alsoIn === 1 ? "mail" : "mails"}`}
                autosize
                value={text}
                error={form.problem?.fields?.[`${name}.text`]}
                onChange={({ target }) => setTyped({ ...typed, [source]: target.value })}
              />
              {text !== usual && (
                <Button
                  variant="subtle"
                  size="compact-xs"
                  mt={4}
                  onClick={() => setTyped({ ...typed, [source]: usual })}
                >
                  Back to the usual words
                </Button>
              )}
            </div>
          ))}
          <SubmitButton w="fit-content">Save</SubmitButton>
        </ActionForm>
        <UnsavedGuard unsaved={rows.some(({ text, was }) => text !== was)} />
      </Panel>
    </Columns>
  );
}

export default function AutomaticMailPage({ loaderData }: Route.ComponentProps): ReactNode {
  const [{ mail, language }, { languages }] = [loaderData, useSchool()];
  return (
    <>
      <PageHeader
        title={mail.title.replace(/\{\w+\}/g, "…")}
        lead="What stands in braces is filled in."
        back={{ to: MAILS_PAGE, label: "Automatic mails" }}
      >
        {languages.length > 1 &&
          languages.map(({ tag }) => (
            <Button
              key={tag}
              component={Link}
              to={`?language=${tag}`}
              variant={tag === language ? "filled" : "default"}
              aria-current={tag === language}
            >
              {languageName(tag, "en")}
            </Button>
          ))}
      </PageHeader>
      <Editor key={mail.key + language} {...loaderData} />
    </>
  );
}
