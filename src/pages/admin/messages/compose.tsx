import type { ComponentProps, ReactNode } from "react";
import { z } from "zod";
import { ANNOUNCEMENTS_PAGE } from "~/features/messages/labels";
import { announcementInput, templateInput } from "~/features/messages/schemas";
import { Composer } from "~/features/messages/ui/composer";
import { loadRights } from "~/pages/viewer";
import { asJson } from "~/platform/fields";
import { fullName } from "~/platform/names";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/compose";

export { clientAction } from "~/ui/forms/client-action";

/** `?to=` names whom it opens with, as `cohortId:…`. One person can only come that way, from their record. */
export async function loader({ request, context }: Route.LoaderArgs): Promise<ComponentProps<typeof Composer>> {
  const [{ api }, may] = [context, await loadRights(context)];
  const wanted = new URL(request.url).searchParams.get("to") ?? "";
  const [kind, id = ""] = wanted.split(":");
  const person = kind === "candidateId" && may("messages.send") ? [await api.records.getRecordSummary({ id })] : [];
  const cohorts = (await api.messages.listWritableCohorts()).items;
  const views = may("messages.send") ? (await api.records.listViews()).items : [];
  const recipients = [
    ...person.map((one) => ({ group: "Person", value: wanted, label: fullName(one) })),
    ...cohorts.map((one) => ({ group: "Cohorts", value: `cohortId:${one.id}`, label: one.name })),
    ...views.map((one) => ({ group: "Saved views", value: `viewId:${one.id}`, label: one.name })),
  ];
  return {
    recipients,
    initial: recipients.some(({ value }) => value === wanted) ? wanted : "",
    templates: (await api.messages.listTemplates()).items,
    settings: await api.messages.getMessageSettings(),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { messages } = args.context.api;
  const keeping = templateInput
    .pick({ name: true, replace: true })
    .extend({ words: asJson(templateInput.omit({ name: true, replace: true })) });
  return submitForm(args, {
    send: withForm(z.object({ draft: asJson(announcementInput) }), ({ draft }) => messages.makeAnnouncement(draft)),
    template: withForm(keeping, ({ words, ...rest }) => messages.saveTemplate({ ...words, ...rest })),
  });
}

export default function Compose({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Write a message" back={{ to: ANNOUNCEMENTS_PAGE, label: "Messages" }} />
      <Stack maw="46rem">
        <Panel>
          <Composer {...loaderData} />
        </Panel>
      </Stack>
    </>
  );
}
