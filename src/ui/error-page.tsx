import { IconLinkOff, IconMapOff, IconTool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { isRouteErrorResponse, Link, useParams, useRouteError } from "react-router";
import { Trans, t } from "~/platform/macros";
import { UNKNOWN_LINK } from "~/platform/problem";
import { say } from "~/platform/words";
import { Button } from "./kit/button";
import { Group } from "./kit/layout";
import { Sheet } from "./sheet";

function explain(
  error: unknown,
  byLink: boolean,
): Pick<Parameters<typeof Sheet>[0], "title" | "lead" | "icon"> & { retry?: true } {
  const refusal = isRouteErrorResponse(error) && error.status < 500 ? error : undefined;
  if (refusal && (refusal.status === 410 || byLink)) {
    const said = String(refusal.data?.message);
    const aboutLink = refusal.status === 410 || (refusal.status === 404 && refusal.data?.fields?.token);
    const [title = "", ...more] = (aboutLink ? said : say(UNKNOWN_LINK)).split(/(?<=\.) /);
    return {
      icon: IconLinkOff,
      title,
      lead: (
        <>
          {more.join(" ")}{" "}
          <Trans>
            If it was for your account, <Link to="/login">log in</Link> or{" "}
            <Link to="/forgot-password">reset your password</Link>. Otherwise ask the school for a new one.
          </Trans>
        </>
      ),
    };
  }
  if (refusal) return { icon: IconMapOff, title: "404", lead: t`We couldn't find that page!` };
  if (isRouteErrorResponse(error) && error.status === 503 && error.data?.message) {
    return { icon: IconTool, title: t`Back in a moment`, lead: error.data.message, retry: true };
  }
  return {
    icon: IconTool,
    title: t`Something went wrong`,
    lead: t`This page could not be loaded. Check your connection and try again in a moment.`,
    retry: true,
  };
}

export function ErrorPage(): ReactNode {
  const { retry, ...message } = explain(useRouteError(), "token" in useParams());
  return (
    <Sheet {...message}>
      <Group justify="center">
        {retry && (
          <Button onClick={() => location.reload()}>
            <Trans>Try again</Trans>
          </Button>
        )}
        <Button component={Link} to="/" variant={retry ? "default" : "filled"}>
          <Trans>Return Home</Trans>
        </Button>
      </Group>
    </Sheet>
  );
}
