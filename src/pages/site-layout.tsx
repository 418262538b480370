import type { ReactNode } from "react";
import { Outlet } from "react-router";
import { SiteFrame } from "~/features/site/ui/site-frame";
import { ErrorPage } from "~/ui/error-page";
import { useVisit } from "./visit";

function Frame({ children }: { children: ReactNode }): ReactNode {
  return <SiteFrame viewerRole={useVisit()?.user?.role}>{children}</SiteFrame>;
}

export default function SiteLayout(): ReactNode {
  return (
    <Frame>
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
