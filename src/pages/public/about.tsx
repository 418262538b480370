import type { ReactNode } from "react";
import type { Programme } from "~/features/school/schemas";
import { About } from "~/features/site/ui/about";
import type { Endorsements } from "~/features/site/views";
import type { Route } from "./+types/about";
import { ListedTitle } from "./listed-title";
import { requireShown } from "./optional-page";

export async function loader({ context }: Route.LoaderArgs): Promise<Endorsements & { programmes: Programme[] }> {
  await requireShown(context, "about");
  const { api } = context;
  return { programmes: (await api.training.listProgrammes()).items, ...(await api.site.getEndorsements()) };
}

export default function AboutPage({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <ListedTitle />
      <About {...loaderData} />
    </>
  );
}
