import { IconBrandFacebook, IconBrandLinkedin, IconBrandX } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { ArticleCard } from "~/features/site/views";
import { Trans, t } from "~/platform/macros";
import { publicImageUrl } from "~/platform/public-images";
import { formatDate } from "~/platform/time";
import { useSchool } from "~/ui/school";
import classes from "./articles.module.css";
import { MoreLink } from "./sections";

export function articlePath({ slug }: ArticleCard): string {
  return `/articles/${slug}`;
}

const PATTERNS = [
  "M40 200v-50h80v-40h80V70h80V30h80v170z",
  "M0 200 110 70l60 70 70-100 120 160z",
  "M20 200a160 160 0 0 1 320 0h-60a100 100 0 0 0-200 0zm110 0a50 50 0 0 1 100 0z",
  "M0 200v-60q60-70 120-20t120-30 120 0v110z",
];

/** The drawing stands in for a missing picture, and shows through one that fails to load. */
export function Cover({ article: { slug, coverImageId } }: { article: ArticleCard }): ReactNode {
  const [failed, setFailed] = useState<string | null>(null);
  const variant = [...slug].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % PATTERNS.length;
  return (
    <div className={classes.cover}>
      <svg viewBox="0 0 360 200" preserveAspectRatio="xMidYMax slice" aria-hidden>
        <rect width="360" height="200" fill={variant % 2 ? "var(--accent-wash)" : "var(--brand-1)"} />
        <circle cx={variant === 0 ? 90 : 60 + variant * 4} cy="56" r="26" fill="var(--accent)" />
        <path d={PATTERNS[variant]} fill={`var(--brand-${5 + variant})`} />
      </svg>
      {coverImageId && coverImageId !== failed && (
        <img src={publicImageUrl(coverImageId)} alt="" loading="lazy" onError={() => setFailed(coverImageId)} />
      )}
    </div>
  );
}

export function Byline({ article: { date, readMinutes } }: { article: ArticleCard }): ReactNode {
  return (
    <p className={classes.byline}>
      {date && <time dateTime={date}>{formatDate(date)} · </time>}
      <Trans>{readMinutes} min read</Trans>
    </p>
  );
}

export function TagLinks({ article: { tags, tagLabels } }: { article: ArticleCard }): ReactNode {
  return (
    <div className={classes.tags}>
      {tags.map((tag, index) => (
        <Link key={tag} to={`/resources?${new URLSearchParams({ tag })}`}>
          {tagLabels[index]}
        </Link>
      ))}
    </div>
  );
}

/** Plain links: no network learns of the visit before one is followed. */
export function ShareLinks({ article }: { article: ArticleCard }): ReactNode {
  const url = encodeURIComponent(`${useSchool().url}${articlePath(article)}`);
  const networks = [
    ["LinkedIn", IconBrandLinkedin, `https://www.linkedin.com/sharing/share-offsite/?url=${url}`],
    [t`Facebook`, IconBrandFacebook, `https://www.facebook.com/sharer/sharer.php?u=${url}`],
    ["X", IconBrandX, `https://x.com/intent/post?url=${url}&text=${encodeURIComponent(article.title)}`],
  ] as const;
  return (
    <div className={classes.share}>
      {networks.map(([name, Icon, href]) => (
        <a key={name} href={href} target="_blank" rel="noreferrer" aria-label={t`Share on ${name}`}>
          <Icon size={19} stroke={1.7} aria-hidden />
        </a>
      ))}
    </div>
  );
}

export function ReadMore({ article }: { article: ArticleCard }): ReactNode {
  return (
    <MoreLink to={articlePath(article)} label={t`Read More: ${article.title}`}>
      <Trans>Read More</Trans>
    </MoreLink>
  );
}

/** The picture changes sides from one to the next. */
export function ArticleRows({ articles, level: Heading }: { articles: ArticleCard[]; level: "h2" | "h3" }): ReactNode {
  return (
    <div className={classes.rows}>
      {articles.map((article) => (
        <article key={article.id}>
          <Cover article={article} />
          <div className={classes.text}>
            <Byline article={article} />
            <Heading>
              <Link to={articlePath(article)}>{article.title}</Link>
            </Heading>
            <p>{article.snippet}</p>
            <TagLinks article={article} />
            <footer>
              <ReadMore article={article} />
              <ShareLinks article={article} />
            </footer>
          </div>
        </article>
      ))}
    </div>
  );
}
