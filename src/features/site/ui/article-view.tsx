import { IconArrowLeft, IconArrowRight } from "@tabler/icons-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link } from "react-router";
import type { Article, ArticleCard } from "~/features/site/views";
import { Trans, t } from "~/platform/macros";
import { Notice } from "~/ui/notice";
import { RichTextView } from "~/ui/rich-text/rich-text-view";
import { Byline, Cover, ReadMore, ShareLinks, TagLinks } from "./article-cards";
import classes from "./articles.module.css";
import { Section } from "./sections";

export function ArticleView({ article }: { article: Article }): ReactNode {
  return (
    <article className={classes.article}>
      {article.state === "draft" && (
        <Notice tone="warm">
          <Trans>This is a draft. Only admins can open it.</Trans>
        </Notice>
      )}
      <header>
        <Link to="/resources">
          <Trans>Resources</Trans>
        </Link>
        <h1>{article.title}</h1>
        <Byline article={article} />
      </header>
      <Cover article={article} />
      <RichTextView text={article.body} />
      <footer>
        <TagLinks article={article} />
        <ShareLinks article={article} />
      </footer>
    </article>
  );
}

/** A row that scrolls by itself; the arrows only nudge it. */
export function ArticleCarousel({ articles }: { articles: ArticleCard[] }): ReactNode {
  const track = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ back: false, on: false });
  useEffect(() => {
    const row = track.current;
    if (!row) return;
    const measure = (): void =>
      setRoom({ back: row.scrollLeft > 1, on: row.scrollLeft + row.clientWidth < row.scrollWidth - 1 });
    const observer = new ResizeObserver(measure);
    observer.observe(row);
    row.onscroll = measure;
    return () => observer.disconnect();
  }, []);
  const move = (cards: number): void =>
    track.current?.scrollBy({ left: cards * (track.current.firstElementChild?.clientWidth ?? 0) });
  return (
    <Section tone="band">
      <div className={classes.carouselHead}>
        <h2>
          <Trans>Keep reading</Trans>
        </h2>
        <button type="button" aria-label={t`Previous articles`} aria-disabled={!room.back} onClick={() => move(-1)}>
          <IconArrowLeft size={20} aria-hidden />
        </button>
        <button type="button" aria-label={t`Next articles`} aria-disabled={!room.on} onClick={() => move(1)}>
          <IconArrowRight size={20} aria-hidden />
        </button>
      </div>
      <div ref={track} className={classes.track}>
        {articles.map((article) => (
          <article key={article.id}>
            <Cover article={article} />
            <Byline article={article} />
            <h3>{article.title}</h3>
            <ReadMore article={article} />
          </article>
        ))}
      </div>
    </Section>
  );
}
