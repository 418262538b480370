import { useEffect, useRef } from "react";
import { useLocation, useMatches, useNavigate } from "react-router";

const bare = (path: string): string => new URL(`http://host${path}`).pathname.replace(/\/+$/, "");

/**
 * If a form's reload ends while the router is still fetching a link's route, React Router 7.18 shows the old page under
 * the new address. Going there once more mends that.
 */
export function useFreshMatch(): void {
  const { pathname, search, hash, state } = useLocation();
  const shown = useMatches().at(-1)?.pathname ?? pathname;
  const navigate = useNavigate();
  const tried = useRef<string>(undefined);
  useEffect(() => {
    const isStale = bare(shown) !== bare(pathname);
    if (isStale && tried.current !== pathname) void navigate({ pathname, search, hash }, { state, replace: true });
    tried.current = isStale ? pathname : undefined;
  }, [shown, pathname, search, hash, state, navigate]);
}
