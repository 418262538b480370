import { Button, Group } from "@mantine/core";
import { IconLinkOff, IconMapOff, IconTool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { isRouteErrorResponse, Link, useRouteError } from "react-router";
import { Sheet } from "./sheet";

function explain(error: unknown): Pick<Parameters<typeof Sheet>[0], "title" | "lead" | "icon"> & { retry?: true } {
  const refusal = isRouteErrorResponse(error) && error.status < 500 ? error : undefined;
  if (refusal?.status === 410) {
    return {
      icon: IconLinkOff,
      title: refusal.data.message,
      lead: (
        <>
          If it was for your account, <Link to="/login">log in</Link> or{" "}
          <Link to="/forgot-password">reset your password</Link>. Otherwise ask the school for a new one.
        </>
      ),
    };
  }
  if (refusal) return { icon: IconMapOff, title: "404", lead: "We couldn't find that page!" };
  if (isRouteErrorResponse(error) && error.status === 503 && error.data?.message) {
    return { icon: IconTool, title: "Back in a moment", lead: error.data.message, retry: true };
  }
  return {
    icon: IconTool,
    title: "Something went wrong",
    lead: "This page could not be loaded. Check your connection and try again in a moment.",
    retry: true,
  };
}

export function ErrorPage(): ReactNode {
  const { retry, ...message } = explain(useRouteError());
  return (
    <Sheet {...message}>
      <Group justify="center">
        {retry && <Button onClick={() => location.reload()}>Try again</Button>}
        <Button component={Link} to="/" variant={retry ? "default" : "filled"}>
          Return Home
        </Button>
      </Group>
    </Sheet>
  );
}
