import { Container } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { contactInput } from "~/features/inbox/schemas";
import { ContactSection } from "~/features/inbox/ui/contact-section";
import { Home, type HomeContent } from "~/features/site/ui/home";
import { useVisit } from "~/pages/visit";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/home";
import { ListedTitle } from "./listed-title";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<HomeContent> {
  return {
    programmes: (await api.training.listProgrammes()).items,
    articles: (await api.site.listArticles({ pageSize: 2 })).items,
    ...(await api.site.getEndorsements()),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(contactInput, args.context.api.inbox.sendMessage));
}

export default function HomePage({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <ListedTitle />
      {useVisit()?.timedOut && (
        <Container>
          <Notice tone="warm" title="Session timeout due to inactivity">
            <Link to="/login">Log in again</Link> to carry on.
          </Notice>
        </Container>
      )}
      <Home {...loaderData} />
      <ContactSection
        title="Ask us anything"
        lead="Unsure whether a program suits you, or how hiring works? A person reads every message."
      />
    </>
  );
}
