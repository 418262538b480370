import type { ReactNode } from "react";
import { Fragment } from "react";
import type { PageSection } from "~/features/site/page-schemas";
import { CheckList, FormCard, Section } from "~/features/site/ui/sections";
import { Title } from "~/ui/kit/text";
import { InternshipForm } from "./internship-form";
/** Its points stand beside the form, each group under its own heading. */
export function InternshipSection({
  section: { title, position = "", items = [] },
  back,
}: {
  section: PageSection;
  back: string;
}): ReactNode {
  const points = [...new Set(items.map(({ group }) => group))].map((group) => (
    <Fragment key={group ?? ""}>
      {group && (
        <Title order={3} mt="xl" fz="1.125rem">
          {group}
        </Title>
      )}
      <CheckList items={items.filter((item) => item.group === group).map((item) => item.title)} />
    </Fragment>
  ));
  return (
    <Section tone="band" title={title} aside={points}>
      <div id="apply">
        <FormCard>
          <InternshipForm position={position} back={back} />
        </FormCard>
      </div>
    </Section>
  );
}
