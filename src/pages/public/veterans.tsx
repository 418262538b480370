import type { ReactNode } from "react";
import { Veterans } from "~/features/site/ui/veterans";
import type { Route } from "./+types/veterans";
import { ListedTitle } from "./listed-title";
import { requireShown } from "./optional-page";

export function loader({ context }: Route.LoaderArgs): Promise<null> {
  return requireShown(context, "veterans");
}

export default function VeteransPage(): ReactNode {
  return (
    <>
      <ListedTitle />
      <Veterans />
    </>
  );
}
