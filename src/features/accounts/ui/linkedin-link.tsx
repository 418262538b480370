import type { ReactNode } from "react";

export function LinkedInLink({ url }: { url: string }): ReactNode {
  // Unlike decodeURI, this never throws on a stray %.
  const readable = new URLSearchParams(`url=${url}`).get("url") ?? url;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {readable.replace("https://www.", "")}
    </a>
  );
}
