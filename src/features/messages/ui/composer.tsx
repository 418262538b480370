import type { FormEvent, ReactNode } from "react";
import { useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { ANNOUNCEMENTS_PAGE, MESSAGE_FIELDS, SUBJECT_MATTERS } from "~/features/messages/labels";
import type {
  AnnouncementInput,
  AnnouncementPreview,
  MessageSettings,
  MessageTemplate,
  MessageText,
} from "~/features/messages/schemas";
import type { Problem } from "~/platform/problem";
import { formatCount } from "~/platform/ratio";
import { languageName } from "~/platform/speech";
import { formatInstant } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import { callApi } from "~/ui/call-api";
import { Disclosure } from "~/ui/disclosure";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, optionsOf, TextField } from "~/ui/forms/fields";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { Button } from "~/ui/kit/button";
import { Select, Textarea, TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Modal } from "~/ui/kit/modal";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { LetterPreview } from "./letter-preview";

interface Recipients {
  /** Such as `cohortId:…`. */
  value: string;
  label: string;
  group: string;
}

interface ComposerProps {
  recipients: Recipients[];
  initial: string;
  templates: MessageTemplate[];
  settings: MessageSettings;
}

const EMPTY: MessageText = { subject: "", text: "", translations: [] };

function Words({
  value,
  onChange,
  errorOf,
  tongue,
}: {
  value: Omit<MessageText, "translations">;
  onChange(changed: Partial<MessageText>): void;
  errorOf(part: string): string | undefined;
  tongue?: string;
}): ReactNode {
  const suffix = tongue ? ` in ${tongue}` : "";
  return (
    <>
      <TextInput
        label={`Subject${suffix}`}
        value={value.subject}
        error={errorOf("subject")}
        onChange={({ target }) => onChange({ subject: target.value })}
      />
      <Textarea
        label={`Message${suffix}`}
        rows={tongue ? 5 : 8}
        value={value.text}
        error={errorOf("text")}
        onChange={({ target }) => onChange({ text: target.value })}
        description={
          tongue
            ? "Left empty, they get the first one."
            : `${MESSAGE_FIELDS.map((name) => `{${name}}`).join(", ")} are filled in. Replies come to your own address.`
        }
      />
    </>
  );
}

function Confirmation({
  preview,
  draft,
  onSent,
}: {
  preview: AnnouncementPreview;
  draft: Partial<AnnouncementInput>;
  onSent(): void;
}): ReactNode {
  const { mailed, texted, unsubscribed, samples } = preview;
  const { timeZone } = useSchool();
  const people = `${formatCount(mailed)} ${mailed === 1 ? "person" : "people"}`;
  const counts = [
    draft.sendAt
      ? `Today it would reach ${people}. Whom it reaches is decided on ${formatInstant(draft.sendAt, timeZone)}.`
      : `It goes to ${people}.`,
    draft.byText && `Also texted: ${formatCount(texted)}, who have agreed to texts.`,
    unsubscribed > 0 && `Left out: ${formatCount(unsubscribed)}, who have unsubscribed.`,
  ];
  return (
    <ActionForm
      intent="send"
      values={{ draft: JSON.stringify({ ...draft, expected: draft.sendAt ? undefined : mailed }) }}
      done={draft.sendAt ? "It is scheduled." : "It is on its way."}
      onDone={onSent}
    >
      <Text>{counts.filter(Boolean).join(" ")}</Text>
      {samples.map(({ language, name, readers, subject, text }) => (
        <Stack key={language} gap={4}>
          <Text size="sm" c="dimmed">
            As {name} gets it{samples.length > 1 && ` (${languageName(language, "en")}: ${formatCount(readers)})`}
          </Text>
          <LetterPreview
            language={language}
            lines={[
              { role: "subject", text: subject },
              { role: "text", text },
            ]}
          />
        </Stack>
      ))}
      {(mailed > 0 || draft.sendAt) && (
        <SubmitButton size="md">{draft.sendAt ? "Schedule" : `Send to ${people}`}</SubmitButton>
      )}
    </ActionForm>
  );
}

function KeepTemplate({ words }: { words: MessageText }): ReactNode {
  return (
    <FormDialog title="Keep as a template" trigger={openButton("Keep as a template", { size: "md" })}>
      {(close) => (
        <ActionForm
          intent="template"
          values={{ words: JSON.stringify(words) }}
          done="The template is kept."
          onDone={close}
        >
          <TextField
            name="name"
            label="Name"
            description="Everybody who writes can use it, so keep it free of anything personal."
            autoComplete="off"
          />
          <CheckboxField name="replace" label="Replace the one of that name" />
          <SubmitButton>Keep</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

/** The page's action handles the intents "send" and "template". */
export function Composer({ recipients, initial, templates, settings }: ComposerProps): ReactNode {
  const [{ languages, timeZone }, navigate] = [useSchool(), useNavigate()];
  const [typed, setTyped] = useState(EMPTY);
  const [{ to, about, byText, later }, setOptions] = useState({ to: initial, about: "", byText: false, later: "" });
  const [{ preview, problem, busy }, setAsked] = useState<{
    preview?: AnnouncementPreview | undefined;
    problem?: Problem | undefined;
    busy?: boolean;
  }>({});
  const laterField = useRef<HTMLInputElement>(null);
  const [sent, setSent] = useState(false);
  useEffect(() => void (sent && navigate(ANNOUNCEMENTS_PAGE)), [sent, navigate]);
  const choose = (changed: object): void => setOptions({ to, about, byText, later, ...changed });

  const others = languages.slice(1);
  const words = {
    ...typed,
    translations: typed.translations.filter(
      ({ language, subject, text }) => (subject || text) && others.some(({ tag }) => tag === language),
    ),
  };
  const [kind = "", id] = to.split(":");
  const matter = (about || (kind === "viewId" ? "news" : "place")) as keyof typeof SUBJECT_MATTERS;
  const sendAt = /^\d{4}-/.test(later)
    ? instantAt(later.slice(0, 10), later.slice(11, 16), timeZone).toISOString()
    : undefined;
  const draft = { ...words, ...(id && { [kind]: id }), about: matter, byText, sendAt };
  const errorOf = (name: string): string | undefined => problem?.fields?.[name];

  async function showPreview(event: FormEvent): Promise<void> {
    event.preventDefault();
    // A day without a time reads as nothing, which would mean now.
    if (laterField.current?.validity.badInput) {
      const message = "Please enter a day and a time, or neither.";
      return setAsked({ problem: { code: "BAD_REQUEST", message, fields: { sendAt: message } } });
    }
    setAsked({ busy: true });
    const { result, problem: found } = await callApi<AnnouncementPreview>("POST", "announcement-previews", draft);
    setAsked({ preview: result, problem: found });
  }

  const groups = [...new Set(recipients.map(({ group }) => group))].map((group) => ({
    group,
    items: recipients.filter((one) => one.group === group).map(({ value, label }) => ({ value, label })),
  }));
  return (
    <>
      <form id="composer" onSubmit={showPreview} noValidate>
        <Stack>
          <FieldRow>
            <Select
              label="To"
              data={[{ value: "", label: "Select" }, ...groups]}
              value={to}
              error={errorOf("cohortId") ?? errorOf("viewId")}
              onChange={({ target }) => choose({ to: target.value, about: "" })}
            />
            {templates.length > 0 && (
              <Select
                label="Start from"
                data={[
                  { value: "", label: "No template" },
                  ...templates.map(({ id: value, name }) => ({ value, label: name })),
                ]}
                onChange={({ target }) =>
                  setTyped(
                    templates.flatMap(({ id: key, subject, text, translations }) =>
                      key === target.value ? { subject, text, translations } : [],
                    )[0] ?? typed,
                  )
                }
              />
            )}
          </FieldRow>
          <Words value={typed} errorOf={errorOf} onChange={(changed) => setTyped({ ...typed, ...changed })} />
          {others.map(({ tag }) => {
            const version = typed.translations.find(({ language }) => language === tag) ?? {
              language: tag,
              subject: "",
              text: "",
            };
            const [name, place] = [languageName(tag, "en"), words.translations.indexOf(version)];
            return (
              <Disclosure key={tag} label={`For readers of ${name}`} open={place >= 0 || undefined}>
                <Stack mt="xs">
                  <Words
                    tongue={name}
                    value={version}
                    errorOf={(part) =>
                      errorOf(`translations[${place}].${part}`) ?? errorOf(`translations.${place}.${part}`)
                    }
                    onChange={(changed) =>
                      setTyped({
                        ...typed,
                        translations: [
                          ...typed.translations.filter((one) => one !== version),
                          { ...version, ...changed },
                        ],
                      })
                    }
                  />
                </Stack>
              </Disclosure>
            );
          })}
          <FieldRow>
            <Select
              label="It is about"
              data={optionsOf(SUBJECT_MATTERS)}
              value={matter}
              onChange={({ target }) => choose({ about: target.value })}
            />
            <TextInput
              ref={laterField}
              type="datetime-local"
              label="Send later (optional)"
              value={later}
              error={errorOf("sendAt")}
              onChange={({ target }) => choose({ later: target.value })}
            />
          </FieldRow>
          {settings.texts && (
            <Checkbox
              label="Also text those who have agreed to texts"
              description={`Texts leave from ${settings.textHours.from}:00 to ${settings.textHours.to}:00, and wait until then.`}
              checked={byText}
              onChange={({ target }) => choose({ byText: target.checked })}
            />
          )}
          {problem && <Notice tone="bad">{problem.message}</Notice>}
        </Stack>
      </form>
      <Group>
        <Button type="submit" form="composer" size="md" busy={busy}>
          Preview
        </Button>
        <May to="messages.send">
          <KeepTemplate words={words} />
        </May>
      </Group>
      <Modal
        opened={Boolean(preview)}
        onClose={() => setAsked({})}
        title={`To ${preview?.audience ?? ""}`}
        width="36rem"
      >
        {preview && <Confirmation preview={preview} draft={draft} onSent={() => setSent(true)} />}
      </Modal>
      <UnsavedGuard unsaved={typed !== EMPTY && !sent} />
    </>
  );
}
