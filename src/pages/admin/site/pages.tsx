import { Box } from "@mantine/core";
import type { ReactNode } from "react";
import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { OPTIONAL_PAGES, type OptionalPage } from "~/platform/optional-pages";
import { ActionForm } from "~/ui/forms/action-form";
import { CheckboxField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/pages";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

const PAGES = Object.keys(OPTIONAL_PAGES) as OptionalPage[];

const shownPages = z
  .object({ shown: z.array(z.string()).default([]), ...EDIT_FIELDS })
  .transform(({ shown, ...edit }) => ({ ...edit, hiddenPages: PAGES.filter((page) => !shown.includes(page)) }));

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(shownPages, args.context.api.site.hidePages));
}

export default function Pages(): ReactNode {
  const { hiddenPages } = useSchool();
  return (
    <>
      <WebsiteHeader
        title="Pages"
        lead="These come with ready-made text. Show only those that are true of your school."
      />
      <Box maw="44rem">
        <Panel title="On the site">
          <ActionForm editing={{ hiddenPages }}>
            {PAGES.map((page) => (
              <CheckboxField
                key={page}
                name="shown"
                value={page}
                label={OPTIONAL_PAGES[page]}
                description={
                  !hiddenPages.includes(page) && (
                    <a href={`/${page}`} target="_blank" rel="noopener">
                      Read /{page}
                    </a>
                  )
                }
                defaultChecked={!hiddenPages.includes(page)}
              />
            ))}
            <SaveButton>Save</SaveButton>
          </ActionForm>
        </Panel>
      </Box>
    </>
  );
}
