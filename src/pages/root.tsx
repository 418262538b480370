import { useLocation } from "react-router";
import { useFreshMatch } from "./stale-match";
import { FirstWording, useWording, WORDING_ELEMENT } from "./wording";
import "~/ui/global.css";
import { type ReactNode, use } from "react";
import { Links, Outlet, Scripts, ScrollRestoration, useRouteLoaderData } from "react-router";
import { publicImageUrl } from "~/platform/public-images";
import { PageChrome } from "~/ui/page-chrome";
import { SchoolContext, UNKNOWN_SCHOOL } from "~/ui/school";

import { useHydrated } from "~/ui/use-hydrated";
import type { Route } from "./+types/root";
import { NonceContext } from "./nonce";
import type { Visit } from "./visit";

export { ErrorPage as ErrorBoundary } from "~/ui/error-page";

export async function loader({ context: { api, wording } }: Route.LoaderArgs): Promise<Visit> {
  return { wording, school: await api.school.getSchool(), ...(await api.auth.getSession()) };
}

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const nonce = use(NonceContext);
  const first = use(FirstWording);
  const { school = UNKNOWN_SCHOOL, wording = first } = useRouteLoaderData<Visit>("root") ?? {};
  const { pathname, search, hash } = useLocation();
  useWording(wording, pathname + search + hash);
  const shades = Object.fromEntries(school.palette.map((color, step) => [`--brand-${step}`, color]));
  return (
    <html lang={first.language} style={shades}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href={school.logoImageId ? publicImageUrl(school.logoImageId) : "/favicon.svg"} />

        <link
          id={WORDING_ELEMENT}
          rel="preload"
          as="fetch"
          crossOrigin="anonymous"
          href={first.messages}
          data-wording={JSON.stringify(first)}
        />
        <Links nonce="" />
      </head>
      <body data-hydrated={useHydrated() || undefined}>
        <SchoolContext value={school}>
          <PageChrome />
          {children}
        </SchoolContext>

        <ScrollRestoration nonce={nonce} />
        <Scripts nonce={nonce} />
      </body>
    </html>
  );
}

export default function Root(): ReactNode {
  useFreshMatch();
  return <Outlet />;
}
