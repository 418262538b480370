import type { ReactNode } from "react";
import { useEffect } from "react";
import { Link } from "react-router";
import { contactInput, internshipInput } from "~/features/inbox/schemas";
import { ContactSection } from "~/features/inbox/ui/contact-section";
import { InternshipSection } from "~/features/inbox/ui/internship-section";
import { PAGE_VISITS } from "~/features/site/labels";
import type { SectionType } from "~/features/site/section-kinds";
import { SHARE_IMAGE } from "~/features/site/share-image";
import { countVisit } from "~/features/site/ui/count-visit";
import type { FormSections, PageData } from "~/features/site/ui/page-view";
import { PageView } from "~/features/site/ui/page-view";
import { useVisit } from "~/pages/visit";
import { Trans, t } from "~/platform/macros";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Box } from "~/ui/kit/box";
import { Notice } from "~/ui/notice";
import { ShareMeta } from "~/ui/share-meta";
import type { Route } from "./+types/page";

export { clientAction } from "~/ui/forms/client-action";

/** The router's own parameter has no `.data` at its end. */
const pathIn = (params: object): string => `/${Object(params)["*"] ?? ""}`;

/** Any address that no other page has is one of the school's pages, or nothing. */
export async function loader({ params, context: { api } }: Route.LoaderArgs): Promise<PageData> {
  const { id }: { id?: string } = Object(params);
  const page = await (id ? api.pages.previewPage({ id }) : api.pages.getPage({ path: pathIn(params) }));
  const has = (...types: SectionType[]): boolean => page.sections.some(({ type }) => types.includes(type));
  const listsProgrammes = has("programmes") || page.sections[0]?.variant;
  return {
    page,
    programmes: listsProgrammes ? (await api.training.listProgrammes()).items : [],
    articles: has("articles") ? (await api.site.listArticles({ pageSize: 2 })).items : [],
    ...(has("quotes", "logos") ? await api.site.getEndorsements() : { testimonials: [], employers: [] }),
  };
}

export async function action(args: Route.ActionArgs): Promise<FormReply> {
  const { inbox, pages } = args.context.api;
  await pages.getPage({ path: pathIn(args.params) });
  return submitForm(
    { ...args, params: {} },
    {
      contact: withForm(contactInput, inbox.sendMessage),
      internship: withForm(internshipInput, inbox.applyForInternship),
    },
  );
}

const FORMS: FormSections = {
  contact: ({ section: { title, lead, partner } }) => <ContactSection {...{ title, lead, partner }} />,
  internship: ({ section, page }) => <InternshipSection section={section} back={page.hiddenWith ?? "/"} />,
};

export default function SitePage({ loaderData, params }: Route.ComponentProps): ReactNode {
  const { path, title, description = title } = loaderData.page;
  const visit = "id" in params ? undefined : PAGE_VISITS[path];
  useEffect(() => {
    if (visit) countVisit(visit);
  }, [visit]);
  return (
    <>
      <ShareMeta {...{ title, description, path }} image={SHARE_IMAGE.path} />
      {useVisit()?.timedOut && path === "/" && (
        <Box maw="60rem" mx="auto" px="md">
          <Notice tone="warm" title={t`Session timeout due to inactivity`}>
            <Trans>
              <Link to="/login">Log in again</Link> to carry on.
            </Trans>
          </Notice>
        </Box>
      )}
      <PageView {...loaderData} forms={FORMS} />
    </>
  );
}
