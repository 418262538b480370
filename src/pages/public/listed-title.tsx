import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { canonicalPath } from "~/pages/route-table";
import { SITE_LISTINGS } from "~/pages/site-listings";
import { PageTitle } from "~/ui/school";

/** For a page whose headline is a slogan, and so no good as its title. */
export function ListedTitle(): ReactNode {
  const listing = SITE_LISTINGS[canonicalPath(useLocation().pathname) ?? ""];
  return listing && <PageTitle>{listing.title}</PageTitle>;
}
