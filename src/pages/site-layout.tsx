import { type ReactNode, useEffect } from "react";
import { Outlet, useLocation } from "react-router";
import { SHARE_IMAGE } from "~/features/site/labels";
import { countVisit } from "~/features/site/ui/count-visit";
import { SiteFooter } from "~/features/site/ui/site-footer";
import { SiteHeader } from "~/features/site/ui/site-header";
import { ErrorPage } from "~/ui/error-page";
import { ShareMeta } from "~/ui/share-meta";
import { canonicalPath } from "./route-table";
import { SITE_LISTINGS } from "./site-listings";
import { useVisit } from "./visit";

function Listing(): ReactNode {
  const path = canonicalPath(useLocation().pathname) ?? "";
  const listing = SITE_LISTINGS[path];
  useEffect(() => {
    if (listing?.visit) countVisit(listing.visit);
  }, [listing]);
  if (listing) return <ShareMeta {...listing} path={path} image={SHARE_IMAGE.path} />;
  return path !== "/articles/:articleId" && <meta name="robots" content="noindex" />;
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <SiteHeader viewerRole={useVisit()?.user?.role} />
      <main id="main" tabIndex={-1} style={{ flex: 1 }}>
        {children}
      </main>
      <SiteFooter />
    </>
  );
}

export default function SiteLayout(): ReactNode {
  return (
    <Frame>
      <Listing />
      <Outlet />
    </Frame>
  );
}

export function ErrorBoundary(): ReactNode {
  return (
    <Frame>
      <ErrorPage />
    </Frame>
  );
}
