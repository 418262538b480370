import type { ReactNode } from "react";
import { contactInput } from "~/features/inbox/schemas";
import { ContactSection } from "~/features/inbox/ui/contact-section";
import type { Programme } from "~/features/school/schemas";
import { PartnerPitch, type Partnership } from "~/features/site/ui/partners";
import { pathOf } from "~/pages/route-table";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import type { Route } from "./+types/partners";
import { ListedTitle } from "./listed-title";

export { clientAction } from "~/ui/forms/client-action";

const INVITATIONS = {
  employer: {
    partner: "Corporate",
    title: "Tell us who you are looking for",
    lead: "Describe the role, and we will tell you when the next graduates are ready.",
  },
  university: {
    partner: "University",
    title: "Let's talk about your students",
    lead: "Tell us about your institution, and we will suggest how to start.",
  },
} as const;

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ to: Partnership; programmes: Programme[] }> {
  return {
    to: pathOf(request) === "/university" ? "university" : "employer",
    programmes: (await api.training.listProgrammes()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(contactInput, args.context.api.inbox.sendMessage));
}

export default function PartnersPage({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <ListedTitle />
      <PartnerPitch {...loaderData} />
      <ContactSection key={loaderData.to} {...INVITATIONS[loaderData.to]} />
    </>
  );
}
