import { Button, Group } from "@mantine/core";
import { IconLinkOff, IconMapOff, IconTool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { isRouteErrorResponse, Link, useParams, useRouteError } from "react-router";
import { UNKNOWN_LINK } from "~/platform/problem";
import { Sheet } from "./sheet";

function explain(
  error: unknown,
  byLink: boolean,
): Pick<Parameters<typeof Sheet>[0], "title" | "lead" | "icon"> & { retry?: true } {
  const refusal = isRouteErrorResponse(error) && error.status < 500 ? error : undefined;
  if (refusal && (refusal.status === 410 || byLink)) {
    const said = String(refusal.data?.message);
    const [title = "", ...more] = (refusal.status === 410 || said.startsWith("This link") ? said : UNKNOWN_LINK).split(
      /(?<=\.) /,
    );
    return {
      icon: IconLinkOff,
      title,
      lead: (
        <>
          {" "}
          {more.join(" ")} If it was for your account, <Link to="/login">log in</Link> or{" "}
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
  const { retry, ...message } = explain(useRouteError(), "token" in useParams());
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
