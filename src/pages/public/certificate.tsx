import { IconCertificateOff, IconLinkOff, IconLock } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { CertificatePage } from "~/features/certificates/schemas";
import { CertificateView } from "~/features/certificates/ui/certificate-view";
import { t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import type { Route } from "./+types/certificate";
import type { OrDeadLink } from "./dead-link";
import { orDeadLink } from "./dead-link";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<OrDeadLink<CertificatePage>> {
  return orDeadLink(api.certificates.getCertificatePage(params));
}

export default function Certificate({ loaderData: page }: Route.ComponentProps): ReactNode {
  const school = useSchool().name;
  if (!page)
    return (
      <Sheet
        icon={IconLinkOff}
        title={t`No certificate has this address`}
        lead={t`Please check that you have the whole address.`}
      />
    );
  if (page.state === "private")
    return (
      <Sheet
        icon={IconLock}
        title={t`This certificate is private`}
        lead={t`Its holder has closed this page. Please ask them to open it.`}
      />
    );
  if (page.state === "valid") return <CertificateView {...page} />;
  return (
    <Sheet
      icon={IconCertificateOff}
      title={t`This certificate is revoked`}
      lead={t`${school} revoked it on ${formatDate(page.revokedOn)}. That also happens when one is corrected, so its holder may have a newer one.`}
    />
  );
}
