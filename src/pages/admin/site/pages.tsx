import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import type { PageSummary } from "~/features/site/page-schemas";
import { newPageInput, pageHidingInput } from "~/features/site/page-schemas";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { DraftTag } from "~/ui/draft-editor";
import { AddDialog } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/pages";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<PageSummary[]> {
  return (await api.pages.listPages()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { pages } = args.context.api;
  return submitForm(args, {
    add: withForm(newPageInput, async (input) => redirect(`/admin/site/pages/${(await pages.addPage(input)).id}`)),
    hide: withForm(pageHidingInput, pages.hidePage),
    delete: withForm(byId, pages.deletePage),
  });
}

export default function Pages({ loaderData: pages }: Route.ComponentProps): ReactNode {
  return (
    <>
      <WebsiteHeader
        title="Pages"
        lead="Each is made of sections that you write, order and hide. Programs have pages of their own."
      >
        <AddDialog label="Add page">
          {() => (
            <ActionForm intent="add">
              <TextField name="title" label="Title" autoComplete="off" data-autofocus />
              <TextField
                name="path"
                label="Address"
                description="It cannot be changed."
                placeholder="/donate"
                autoComplete="off"
                autoCapitalize="none"
              />
              <SubmitButton size="md">Add and edit</SubmitButton>
            </ActionForm>
          )}
        </AddDialog>
      </WebsiteHeader>
      <DataTable
        caption="Pages"
        rows={pages}
        wide="Page"
        columns={{
          Page: ({ id, path, title }) => (
            <>
              <Link to={id}>
                <strong>{path === "/" ? "Home" : title}</strong>
              </Link>
              <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
                {path}
              </Text>
            </>
          ),
          Status: ({ state, hidden }) => (hidden ? <Tag>Hidden</Tag> : <DraftTag state={state} />),
          Actions: ({ id, path, title, hidden }) =>
            path !== "/" && (
              <Group gap="xs" wrap="nowrap" align="flex-start">
                <ActionButton intent="hide" values={{ id, ...(!hidden && { hidden: "on" }) }}>
                  {hidden ? "Show" : "Hide"}
                </ActionButton>
                <DeleteButton id={id} what={title}>
                  Links to it go too
                  {pages.filter(({ hiddenWith }) => hiddenWith === path).map((other) => `, and so does ${other.title}`)}
                  .{" "}
                </DeleteButton>
              </Group>
            ),
        }}
      />
    </>
  );
}
