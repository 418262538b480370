import type { ReactNode } from "react";
import { Link } from "react-router";
import { REVOCATIONS } from "~/features/certificates/labels";
import type { Certificate } from "~/features/certificates/schemas";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { CopyField } from "~/ui/copy-field";
import { openButton } from "~/ui/form-dialog";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Notice } from "~/ui/notice";
import { May } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import { CertificateActions } from "./certificate-view";

/** For its graduate. The page's action handles the intent "choice". */
export function OwnCertificate({ held }: { held: Certificate }): ReactNode {
  const { id: certificateId, programme, name, graduatedOn, url, shared, showGrades } = held;
  return (
    <Panel
      title={programme}
      aside={
        <Link to={new URL(url).pathname}>
          <Trans>Open your certificate</Trans>
        </Link>
      }
    >
      <Text size="sm" c="dimmed">
        <Trans>
          Issued to {name}, who graduated on {formatDate(graduatedOn)}. If anything is wrong, please tell the school.
        </Trans>
      </Text>
      <CertificateActions stated={held} />
      <div>
        <Text size="sm">
          <Trans>Nobody can find or guess its address. Give it to whoever should check it.</Trans>
        </Text>
        <CopyField label={t`Address of your certificate`} value={url} />
      </div>
      <InstantSwitch
        intent="choice"
        values={{ certificateId, choice: "shared" }}
        name="on"
        label={t`Whoever has the address can open it`}
        checked={shared}
      />
      <InstantSwitch
        intent="choice"
        values={{ certificateId, choice: "showGrades" }}
        name="on"
        label={t`Show my grades on its page`}
        checked={showGrades}
      />
    </Panel>
  );
}

/** On a record. The page's action handles the intents "correctCertificate" and "issueCertificates". @english */
export function CertificatesPanel({
  id,
  name,
  items,
  lacking,
}: {
  id: string;
  name: string;
  items: Certificate[];
  lacking: boolean;
}): ReactNode {
  if (items.length === 0 && !lacking) return null;
  const issue = (
    <ConfirmDialog
      intent="issueCertificates"
      values={{ candidateId: id }}
      question={`Issue a certificate to ${name}?`}
      done="It is issued."
      confirmLabel="Issue"
      trigger={openButton("Issue")}
    >
      <CheckboxField name="notify" label="Mail it to them" defaultChecked />
    </ConfirmDialog>
  );
  return (
    <Panel title="Certificates" aside={lacking && <May to="seats.manage">{issue}</May>}>
      {lacking && (
        <Text size="sm" c="dimmed">
          They graduated without one.
        </Text>
      )}
      {items.some((one) => !one.revokedAt && one.name !== name) && (
        <Notice tone="warm">
          Their name has changed since it was issued. If the new one is right, correct the certificate.
        </Notice>
      )}
      {items.length > 0 && (
        <Lines label="Certificates">
          {items.map((one) => (
            <Line
              key={one.id}
              title={<Link to={new URL(one.url).pathname}>{one.programme}</Link>}
              detail={one.revokedBecause ? REVOCATIONS[one.revokedBecause] : `${one.name} · ${one.hours} hours`}
            >
              <Tag tone={one.revokedAt ? "neutral" : "good"}>{one.revokedAt ? "Revoked" : "Valid"}</Tag>
              {!one.revokedAt && (
                <May to="seats.manage">
                  <ConfirmDialog
                    intent="correctCertificate"
                    values={{ certificateId: one.id }}
                    question="Replace this certificate?"
                    done="They are mailed the new one."
                    confirmLabel="Replace"
                    trigger={openButton("Correct")}
                  >
                    It is revoked, wherever they have shared it. {name} is mailed a new one, with the name, program and
                    skills that are on record now.
                    <TextField name="hours" label="Program hours" inputMode="numeric" defaultValue={one.hours} />
                  </ConfirmDialog>
                </May>
              )}
            </Line>
          ))}
        </Lines>
      )}
    </Panel>
  );
}
