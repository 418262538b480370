import type { ReactNode } from "react";
import { type Certificate, certificateChoiceInput } from "~/features/certificates/schemas";
import { OwnCertificate } from "~/features/certificates/ui/certificate-panels";
import { byCredential, credentialInput, type OutsideCredential } from "~/features/credentials/schemas";
import { CredentialsPanel } from "~/features/credentials/ui/credential-parts";
import { Trans, t } from "~/platform/macros";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { loadAll } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { usePart } from "~/ui/school";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/certificates";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<{ id: string; certificates: Certificate[]; credentials: OutsideCredential[] }> {
  const { id } = (await api.profile.getOwnProfile()).profile;
  return {
    id,
    certificates: (await api.certificates.listCertificates({ id })).items.filter(({ revokedAt }) => !revokedAt),
    credentials: await loadAll(api.credentials.listCredentials),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { certificates, credentials } = args.context.api;
  return submitForm(args, {
    choice: withForm(certificateChoiceInput, certificates.setCertificateChoice),
    addCredential: withForm(credentialInput, credentials.addCredential),
    deleteCredential: withForm(byCredential, credentials.deleteCredential),
  });
}

export default function OwnCertificates({
  loaderData: { id, certificates, credentials },
}: Route.ComponentProps): ReactNode {
  const issues = usePart("certificates");
  return (
    <>
      <PageHeader title={t`Certificates`} lead={t`What you have earned, here and elsewhere.`} />
      {certificates.map((held) => (
        <OwnCertificate key={held.id} held={held} />
      ))}
      {certificates.length === 0 && issues && (
        <Notice>
          <Trans>The school's certificate appears here once you have graduated and the school has issued it.</Trans>
        </Notice>
      )}
      <CredentialsPanel id={id} items={credentials} editable />
    </>
  );
}
