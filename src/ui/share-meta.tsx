import type { ReactNode } from "react";
import { ownPath, speech } from "~/platform/speech";
import { useSchool } from "./school";

export interface Sharing {
  title: string;
  description: string;
  /** The canonical path, the same for every alias and letter case. */
  path: string;
  image: string;
  type?: "article";
}

/** What search engines and link previews show of a page. */
export function ShareMeta({ title, description, path, image, type }: Sharing): ReactNode {
  const { name, url, languages } = useSchool();
  const addressIn = (tag: string): string => `${url}${ownPath(path, tag === languages[0]?.tag ? "" : `/${tag}`)}`;
  const own = addressIn(speech().language);
  return (
    <>
      <meta name="description" content={description} />
      <link rel="canonical" href={own} />
      {languages.length > 1 && <link rel="alternate" hrefLang="x-default" href={`${url}${path}`} />}
      {languages.length > 1 &&
        languages.map(({ tag }) => <link key={tag} rel="alternate" hrefLang={tag} href={addressIn(tag)} />)}
      <meta property="og:site_name" content={name} />
      <meta property="og:type" content={type ?? "website"} />
      <meta property="og:title" content={title} />
      <meta property="og:description" content={description} />
      <meta property="og:url" content={own} />
      <meta property="og:image" content={`${url}${image}`} />
      <meta name="twitter:card" content="summary_large_image" />
    </>
  );
}
