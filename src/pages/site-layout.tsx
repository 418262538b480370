import { type ReactNode, useEffect } from "react";
import { Outlet, useLocation } from "react-router";
import { SHARE_IMAGE } from "~/features/site/share-image";
import { countVisit } from "~/features/site/ui/count-visit";
import { SiteFooter } from "~/features/site/ui/site-footer";
import { SiteHeader } from "~/features/site/ui/site-header";
import { ErrorPage } from "~/ui/error-page";
import { LanguageSwitch } from "~/ui/language-switch";
import { ShareMeta } from "~/ui/share-meta";
import { useCanonicalPath } from "./canonical-path";
import { SITE_LISTINGS } from "./site-listings";
import { useVisit } from "./visit";

const SELF_LISTED = ["/", "*", "/programs/:code", "/articles/:articleId"];

function Listing(): ReactNode {
  const path = useCanonicalPath();
  const listing = SITE_LISTINGS[path];
  const visit = listing?.visit ?? (path.endsWith("/:course") ? "apply_now_button_clicked" : undefined);
  useEffect(() => {
    if (visit) countVisit(visit);
  }, [visit]);
  if (listing) return <ShareMeta {...listing} path={path} image={SHARE_IMAGE.path} />;
  return !SELF_LISTED.includes(path) && <meta name="robots" content="noindex" />;
}

function Frame({ children }: { children: ReactNode }): ReactNode {
  const [embedded, role] = [/^\/embed\//i.test(useLocation().pathname), useVisit()?.user?.role];
  return (
    <>
      <LanguageSwitch place="above" />
      {!embedded && <SiteHeader viewerRole={role} />}
      <main id="main" tabIndex={-1} style={{ flex: 1 }}>
        {children}
      </main>
      {!embedded && <SiteFooter />}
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
