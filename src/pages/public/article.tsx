import type { ReactNode } from "react";
import { redirect } from "react-router";
import { SHARE_IMAGE } from "~/features/site/share-image";
import { articlePath } from "~/features/site/ui/article-cards";
import { ArticleCarousel, ArticleView } from "~/features/site/ui/article-view";
import type { Article, ArticleCard } from "~/features/site/views";
import { publicImageUrl } from "~/platform/public-images";
import { unlessMissing } from "~/ui/forms/refusal";
import { PageTitle } from "~/ui/school";
import { ShareMeta } from "~/ui/share-meta";
import type { Route } from "./+types/article";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ article: Article; others: ArticleCard[] }> {
  const article = await unlessMissing(api.site.getArticle(params));
  if (!article) throw redirect("/404");
  const { items } = await api.site.listArticles({ pageSize: 10 });
  return { article, others: items.filter(({ id }) => id !== article.id) };
}

export default function ArticlePage({ loaderData: { article, others } }: Route.ComponentProps): ReactNode {
  const { title, snippet, coverImageId } = article;
  return (
    <>
      <PageTitle>{title}</PageTitle>
      <ShareMeta
        type="article"
        title={title}
        description={snippet}
        path={articlePath(article)}
        image={coverImageId ? publicImageUrl(coverImageId) : SHARE_IMAGE.path}
      />
      <ArticleView article={article} />
      {others.length > 0 && <ArticleCarousel key={article.id} articles={others} />}
    </>
  );
}
