import type { ReactNode } from "react";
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
  const { name, url } = useSchool();
  return (
    <>
      <meta name="description" content={description} />
      <link rel="canonical" href={`${url}${path}`} />
      <meta property="og:site_name" content={name} />
      <meta property="og:type" content={type ?? "website"} />
      <meta property="og:title" content={title} />
      <meta property="og:description" content={description} />
      <meta property="og:url" content={`${url}${path}`} />
      <meta property="og:image" content={`${url}${image}`} />
      <meta name="twitter:card" content="summary_large_image" />
    </>
  );
}
