import { Title } from "@mantine/core";
import type { ReactNode } from "react";
import { internshipInput } from "~/features/inbox/schemas";
import { InternshipForm } from "~/features/inbox/ui/internship-form";
import { INTERNSHIPS, POSITIONS, type Position } from "~/features/site/internships";
import { CheckList, FormCard, Hero, Section } from "~/features/site/ui/sections";
import { pathOf } from "~/pages/route-table";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/internship";
import { ListedTitle } from "./listed-title";
import { requireShown } from "./optional-page";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context }: Route.LoaderArgs): Promise<Position> {
  await requireShown(context, "careers");
  const position = POSITIONS.find((key) => INTERNSHIPS[key].path === pathOf(request));
  if (!position) throw new Error("The route table names an internship that does not exist.");
  return position;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(internshipInput, args.context.api.inbox.applyForInternship));
}

export default function Internship({ loaderData: position }: Route.ComponentProps): ReactNode {
  const { name, hours, summary, work, fit } = INTERNSHIPS[position];
  return (
    <>
      <ListedTitle />
      <Hero kicker={`Careers · Remote · ${hours}`} title={name} lead={summary} />
      <Section
        tone="band"
        title="What you will do"
        aside={
          <>
            <CheckList items={work} />
            <Title order={3} mt="xl" fz="lg">
              You may be a good fit if
            </Title>
            <CheckList items={fit} />
          </>
        }
      >
        <div id="apply">
          <FormCard>
            <InternshipForm key={position} position={position} />
          </FormCard>
        </div>
      </Section>
    </>
  );
}
