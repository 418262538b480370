import type { ReactNode } from "react";
import { useState } from "react";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { navigationForm } from "~/features/site/page-schemas";
import { LinkRows, OptionalLink, PathSuggestions } from "~/features/site/ui/link-fields";
import type { SiteNavigation } from "~/platform/navigation";
import { SubmitButton } from "~/ui/forms/action-form";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { JsonField, Rows, textOf } from "~/ui/forms/rows";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Box } from "~/ui/kit/box";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/menu";
import { loadPaths } from "./paths";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context }: Route.LoaderArgs): Promise<string[]> {
  return loadPaths(context);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(navigationForm, args.context.api.pages.saveNavigation));
}

function NavigationFields({ initial, onEdit }: { initial: SiteNavigation; onEdit(): void }): ReactNode {
  const [navigation, setNavigation] = useState(initial);
  function change(part: Partial<SiteNavigation>): void {
    setNavigation({ ...navigation, ...part });
    onEdit();
  }
  return (
    <>
      <JsonField name="navigation" value={navigation} />
      <Panel title="Menu">
        <LinkRows noun="menu link" links={navigation.menu} most={6} onChange={(menu) => change({ menu })} />
        <OptionalLink label="Button" link={navigation.button} onChange={(button) => change({ button })} />
      </Panel>
      <Panel title="Footer">
        <Rows
          items={navigation.footer}
          onChange={(footer) => change({ footer })}
          nameOf={({ heading }, index) => heading || `column ${index + 1}`}
          detailOf={({ links }) => links.map(({ label }) => label).join(", ")}
          adding={{ label: "Add a column", make: () => ({ heading: "", links: [] }), most: 4 }}
        >
          {(column, changeColumn) => (
            <>
              <TextInput label="Heading" {...textOf(column, changeColumn, "heading")} />
              <LinkRows noun="link" links={column.links} most={12} onChange={(links) => changeColumn({ links })} />
            </>
          )}
        </Rows>
      </Panel>
    </>
  );
}

export default function Menu({ loaderData: paths }: Route.ComponentProps): ReactNode {
  const { navigation } = useSchool();
  return (
    <>
      <WebsiteHeader title="Menu and footer" lead="A link to a hidden page is left out.">
        <TranslateLinks place="Menu and footer" />
      </WebsiteHeader>
      <Box maw="46rem">
        <LongForm editing={{ navigation }}>
          {(edited) => (
            <>
              <NavigationFields initial={navigation} onEdit={edited} />
              <Group>
                <SubmitButton size="md">Save</SubmitButton>
                <SaveState />
              </Group>
            </>
          )}
        </LongForm>
      </Box>
      <PathSuggestions paths={paths} />
    </>
  );
}
