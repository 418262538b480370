import { Container } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Home } from "~/features/site/ui/home";
import type { Programme } from "~/features/training/schemas";
import { useVisit } from "~/pages/visit";
import { PageTitle } from "~/ui/school";
import { Notice } from "~/ui/surfaces";
import type { Route } from "./+types/home";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Programme[]> {
  return (await api.training.listProgrammes()).items;
}

export default function HomePage({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageTitle>Train for your first job in tech</PageTitle>
      <meta
        name="description"
        content="Train in a small cohort, show employers the work you can do, and get your first job in tech."
      />
      {useVisit()?.timedOut && (
        <Container>
          <Notice tone="warm" title="Session timeout due to inactivity">
            <Link to="/login">Sign in again</Link> to carry on.
          </Notice>
        </Container>
      )}
      <Home programmes={loaderData} />
    </>
  );
}
