import { IconCircleCheck, IconHourglass } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { helpInput } from "~/features/inbox/schemas";
import { HelpBox } from "~/features/inbox/ui/help-box";
import { useViewer } from "~/pages/viewer";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/awaiting-approval";

export { clientAction } from "~/ui/forms/client-action";

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(helpInput, args.context.api.inbox.askForHelp));
}

export default function AwaitingApproval(): ReactNode {
  const { organization, email, role, waitsFor } = useViewer();
  const school = useSchool().name;
  if (!waitsFor) {
    return (
      <Sheet icon={IconCircleCheck} title={`${organization} is approved`} lead="Your account is ready.">
        <Button component={Link} to={LANDING_PAGES[role]} size="md">
          Continue
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet
      icon={IconHourglass}
      title="Waiting for approval"
      lead={`Your account is active. ${school} reviews every organization before it sees any candidate, and will write to ${email} about ${organization}.`}
    >
      <Group justify="center">
        <HelpBox />
      </Group>
    </Sheet>
  );
}
