import type { ReactNode } from "react";
import type { MessageSettings, MessageTemplate } from "~/features/messages/schemas";
import { textHours } from "~/features/messages/schemas";
import { byId } from "~/platform/fields";
import { languageName } from "~/platform/speech";
import { DeleteButton } from "~/ui/confirm-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/templates";
import { MessagesHeader } from "./messages-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<MessageSettings & { templates: MessageTemplate[] }> {
  return { ...(await api.messages.getMessageSettings()), templates: (await api.messages.listTemplates()).items };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { messages } = args.context.api;
  return submitForm(args, {
    delete: withForm(byId, messages.deleteTemplate),
    hours: withForm(textHours, messages.setTextHours),
  });
}

export default function Templates({
  loaderData: { templates, texts, textHours: hours },
}: Route.ComponentProps): ReactNode {
  return (
    <>
      <MessagesHeader
        title="Templates"
        lead="Any message can be kept as one while you write it. Keep it under the same name to change it."
      />
      <Stack maw="46rem">
        <Panel title="Templates">
          {templates.length === 0 && <Text c="dimmed">None yet.</Text>}
          <Lines label="Templates">
            {templates.map(({ id, name, subject, translations }) => (
              <Line
                key={id}
                title={name}
                detail={[
                  subject,
                  ...translations.map(({ language }) => `also in ${languageName(language, "en")}`),
                ].join(" · ")}
              >
                <DeleteButton id={id} what={name} />
              </Line>
            ))}
          </Lines>
        </Panel>
        {texts && (
          <May to="school.manage">
            <Panel title="When texts leave">
              <ActionForm intent="hours" done="Saved.">
                <FieldRow>
                  <TextField
                    name="from"
                    label="From this hour"
                    description="8 at the earliest"
                    inputMode="numeric"
                    defaultValue={hours.from}
                  />
                  <TextField
                    name="to"
                    label="Until this hour"
                    description="21 at the latest"
                    inputMode="numeric"
                    defaultValue={hours.to}
                  />
                </FieldRow>
                <SubmitButton w="fit-content">Save</SubmitButton>
              </ActionForm>
            </Panel>
          </May>
        )}
      </Stack>
    </>
  );
}
