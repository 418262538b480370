import type { ReactNode } from "react";
import { redirect } from "react-router";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { articleForm } from "~/features/site/schemas";
import { ArticleForm } from "~/features/site/ui/article-form";
import type { Article } from "~/features/site/views";
import { unlessMissing } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/article";

export { clientAction } from "~/ui/forms/client-action";

/** A new article has its id before its first save, so that saving twice makes one. */
export async function loader({ request, params, context: { api } }: Route.LoaderArgs): Promise<Article | null> {
  if (params.id === "new") throw redirect(`/admin/site/articles/${crypto.randomUUID()}?new`);
  const article = api.site.getArticle({ articleId: params.id });
  return new URL(request.url).searchParams.has("new") ? unlessMissing(article) : article;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(articleForm, args.context.api.site.saveArticle));
}

export default function EditArticle({ loaderData: article, params }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title={article ? "Edit article" : "New article"}
        back={{ to: "/admin/site/articles", label: "Articles" }}
      >
        {article?.state === "published" && <TranslateLinks place={`Article: ${article.title}`} />}
      </PageHeader>
      <ArticleForm key={params.id} article={article} />
    </>
  );
}
