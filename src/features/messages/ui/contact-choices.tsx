import type { ReactNode } from "react";
import type { ContactChoices } from "~/features/messages/schemas";
import { t } from "~/platform/macros";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";

const said = (choice: string, granted: boolean, number?: string | null): Record<string, string> => ({
  choice,
  ...(granted && { granted: "on" }),
  ...(number && { number }),
});

/** The page's action handles the intent "contact". */
export function OwnContactPanel({ news, texts }: ContactChoices): ReactNode {
  const number = texts?.number;
  const { name: school } = useSchool();
  const aboutTexts = !number
    ? t`Add your mobile number to your profile first.`
    : texts.stopped
      ? t`This number has sent STOP. To get texts again, send START from it.`
      : texts.agreed
        ? t`We text you at ${number}.`
        : t`${school} can text its messages to ${number}. Your carrier's rates apply, and you can reply STOP at any time.`;
  return (
    <Panel title={t`Texts and news`}>
      <Lines label={t`Texts and news`}>
        {texts && (
          <Line title={t`Text messages`} detail={aboutTexts}>
            {number && !texts.stopped && (
              <ActionButton intent="contact" values={said("texts", !texts.agreed, number)}>
                {texts.agreed ? t`Stop the texts` : t`Yes, text me`}
              </ActionButton>
            )}
          </Line>
        )}
        <Line title={t`News by mail`} detail={t`Mail about your own application or studies comes in any case.`}>
          <ActionButton intent="contact" values={said("news", !news)}>
            {news ? t`Unsubscribe` : t`Subscribe again`}
          </ActionButton>
        </Line>
      </Lines>
    </Panel>
  );
}

/** @english */
const WAYS: Record<string, string> = { own: "on their own page", staff: "as staff recorded", text: "by text" };

/** The page's action handles the intent "contact". */
export function ContactPanel({ news, texts }: ContactChoices): ReactNode {
  const state = !texts?.number
    ? "No number that can be texted"
    : `${texts.number}: ${texts.stopped ? "sent STOP" : texts.agreed ? "agreed" : "has not agreed"}`;
  return (
    <Panel title="Texts and news">
      <Lines label="Choices">
        {texts && (
          <Line title="Text messages" detail={state}>
            {texts.agreed && (
              <ActionButton intent="contact" values={said("texts", false)}>
                Record a no
              </ActionButton>
            )}
            {texts.number && !texts.agreed && !texts.stopped && (
              <FormDialog title="Record their consent to texts" trigger={openButton("Record a yes")}>
                {(close) => (
                  <ActionForm intent="contact" values={said("texts", true, texts.number)} onDone={close}>
                    <TextField
                      name="note"
                      label="How and when they agreed"
                      placeholder="On the signed enrollment form"
                      autoComplete="off"
                    />
                    <SubmitButton>Record</SubmitButton>
                  </ActionForm>
                )}
              </FormDialog>
            )}
          </Line>
        )}
        <Line title="News by mail" detail={news ? "Subscribed" : "Unsubscribed"}>
          <ActionButton intent="contact" values={said("news", !news)}>
            {news ? "Unsubscribe them" : "Subscribe them"}
          </ActionButton>
        </Line>
      </Lines>
      {texts?.history.map(({ id, at, number, granted, via, note }) => (
        <Text key={id} size="xs" c="dimmed">
          <Instant value={at} />: {via === "text" ? (granted ? "START" : "STOP") : granted ? "yes" : "no"} for {number},{" "}
          {WAYS[via]}. {note}
        </Text>
      ))}
    </Panel>
  );
}
