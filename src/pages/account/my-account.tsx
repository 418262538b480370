import type { ReactNode } from "react";
import { Link, redirectDocument } from "react-router";
import * as z from "zod";
import { ACCOUNT_PAGES, TWO_STEP_PAGE } from "~/features/accounts/paths";
import { passwordProofInput } from "~/features/accounts/schemas";
import { accountLabels } from "~/features/accounts/ui/account-form";
import { LinkedInLink } from "~/features/accounts/ui/linkedin-link";
import { NoPassword } from "~/features/accounts/ui/no-password";
import { ProviderPanel } from "~/features/accounts/ui/provider-panel";
import type { Account } from "~/features/accounts/views";
import { consentInput } from "~/features/candidates/schemas";
import { ConsentSwitch } from "~/features/candidates/ui/consent-switch";
import { helpInput } from "~/features/inbox/schemas";
import { HelpBox } from "~/features/inbox/ui/help-box";
import type { Standing } from "~/features/reports/schemas";
import { Trans, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { ROLE_LABELS } from "~/platform/roles";
import { Facts } from "~/ui/facts";
import { ActionButton } from "~/ui/forms/action-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text, Title } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { Portrait } from "~/ui/person";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import { Tag, Tags } from "~/ui/tag";
import type { Route } from "./+types/my-account";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ account: Account; standing: Standing | null }> {
  const id = (await api.auth.getSession()).user?.candidateId;
  return { account: await api.ownAccount.getAccount(), standing: id ? await api.reports.getStanding({ id }) : null };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { api } = args.context;
  return submitForm(args, {
    help: withForm(helpInput, api.inbox.askForHelp),
    consent: withForm(consentInput, api.candidates.setConsent),
    connect: withForm(passwordProofInput, async (input) =>
      redirectDocument((await api.ownAccount.connectProvider(input)).url),
    ),
    disconnect: withForm(passwordProofInput, api.ownAccount.disconnectProvider),
    keepEmail: withForm(z.object({}), () => api.ownAccount.cancelAddressChange()),
  });
}

function Security({ twoStep, provider }: Pick<Account, "twoStep" | "provider">): ReactNode {
  return (
    <>
      <Panel title={t`Password`}>
        <Text size="sm" c="dimmed">
          <Trans>Changing it logs out your other devices.</Trans>
        </Text>
        <Button component={Link} to="/reset" variant="default" w="fit-content">
          <Trans>Reset Password</Trans>
        </Button>
      </Panel>
      {provider && <ProviderPanel {...provider} />}
      <Panel
        title={t`Two-step sign-in`}
        aside={<Tag tone={twoStep.enabled ? "good" : "neutral"}>{twoStep.enabled ? t`On` : t`Off`}</Tag>}
      >
        <Text size="sm" c="dimmed">
          {twoStep.enabled
            ? t`Recovery codes left: ${twoStep.recoveryCodesLeft}.`
            : t`Add a code from your phone to your password.`}
        </Text>
        <Button component={Link} to={TWO_STEP_PAGE} variant="default" w="fit-content">
          {twoStep.enabled ? t`Manage` : t`Set up`}
        </Button>
      </Panel>
    </>
  );
}

export default function MyAccount({ loaderData: { account, standing } }: Route.ComponentProps): ReactNode {
  const { role, linkedin, industries, pendingEmail } = account;
  const labels = accountLabels(account);
  return (
    <>
      <PageHeader title={t`My Account`}>
        <HelpBox />
        <Button component={Link} to={ACCOUNT_PAGES[role].edit}>
          <Trans>Edit</Trans>
        </Button>
      </PageHeader>
      {pendingEmail && (
        <Notice tone="warm" title={t`Confirm ${pendingEmail}`}>
          <Text size="sm" mb="xs">
            <Trans>We have mailed it a link. Until you use that, you log in with {account.email}.</Trans>
          </Text>
          <ActionButton intent="keepEmail">
            <Trans>Keep my present address</Trans>
          </ActionButton>
        </Notice>
      )}
      <Columns
        side={
          account.hasPassword ? (
            <Security twoStep={account.twoStep} provider={account.provider} />
          ) : (
            <NoPassword email={account.email} />
          )
        }
      >
        <Panel>
          <Group wrap="nowrap" mb="xs">
            <Portrait name={fullName(account)} photoUrl={account.photoUrl} size={88} />
            <div>
              <Title order={2} fz="1.4rem">
                {fullName(account)}
              </Title>
              <Text c="dimmed">
                <Trans>{ROLE_LABELS[role]} account</Trans>
              </Text>
            </div>
          </Group>
          <Facts
            items={{
              [labels.organization]: account.organization,
              [labels.title]: account.title,
              [t`Email`]: account.email,
              [t`Phone number`]: account.phone,
              [t`LinkedIn`]: linkedin && <LinkedInLink url={linkedin} />,
              [t`Business unit`]: industries.length > 0 && <Tags items={industries} />,
            }}
          />
        </Panel>
        {standing && (
          <Panel title={t`Who may see you`}>
            <ConsentSwitch audience="employers" granted={standing.sharedWithEmployers} />
            <ConsentSwitch audience="university" granted={standing.sharedWithUniversity} />
          </Panel>
        )}
      </Columns>
    </>
  );
}
