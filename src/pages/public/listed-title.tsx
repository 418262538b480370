import type { ReactNode } from "react";
import { useCanonicalPath } from "~/pages/canonical-path";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { PageTitle } from "~/ui/school";

/** For a page whose headline is a slogan, and so no good as its title. */
export function ListedTitle(): ReactNode {
  const listing = SITE_LISTINGS[useCanonicalPath()];
  return listing && <PageTitle>{listing.title}</PageTitle>;
}
