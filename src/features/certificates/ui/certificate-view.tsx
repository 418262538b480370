import { IconBrandLinkedin, IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { linkedInAddress } from "~/features/certificates/labels";
import type { CertificatePage, Stated } from "~/features/certificates/schemas";
import { Trans, t } from "~/platform/macros";
import { formatCount } from "~/platform/ratio";
import { currentLocale } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PageTitle, useSchool } from "~/ui/school";
import { Tags } from "~/ui/tag";
import classes from "./certificates.module.css";

export function CertificateActions({ stated }: { stated: Stated }): ReactNode {
  const school = useSchool().name;
  return (
    <Group gap="xs">
      <Button component="a" href={stated.pdfUrl} download leftSection={<IconDownload size={17} aria-hidden />}>
        <Trans>Download PDF</Trans>
      </Button>
      <Button
        component="a"
        href={linkedInAddress(stated, school)}
        target="_blank"
        rel="noreferrer"
        variant="default"
        leftSection={<IconBrandLinkedin size={17} aria-hidden />}
      >
        <Trans>Add to LinkedIn</Trans>
      </Button>
      <Button component="a" href={stated.badgeUrl} download variant="default">
        <Trans>Download Open Badge</Trans>
      </Button>
    </Group>
  );
}

export function CertificateView(stated: Extract<CertificatePage, { state: "valid" }>): ReactNode {
  const { id, name, programme, hours, skills, graduatedOn, grades } = stated;
  const school = useSchool().name;
  return (
    <div className={classes.page}>
      <PageTitle>{t`Certificate of ${name}`}</PageTitle>
      <Notice tone="good" title={t`This certificate is valid`}>
        <Trans>{school} issued it, and has not revoked it.</Trans>
      </Notice>
      <article className={classes.face}>
        <header>
          <p className={classes.kind}>
            <Trans>Certificate of completion</Trans>
          </p>
          <h1 tabIndex={-1}>{name}</h1>
          <p>
            <Trans>has graduated from</Trans>
          </p>
          <p className={classes.programme}>{programme}</p>
        </header>
        <Facts
          items={{
            [t`Graduated on`]: formatDate(graduatedOn),
            [t`Program hours`]: formatCount(hours),
            [t`Issued by`]: school,
          }}
        />
        <Facts items={{ [t`Skills`]: <Tags items={skills} /> }} />
        {grades.length > 0 && (
          <section aria-label={t`Grades`}>
            <p className={classes.kind}>
              <Trans>Grades, out of 100</Trans>
            </p>
            <Facts
              items={Object.fromEntries(
                grades.map(({ label, value }) => [label, value.toLocaleString(currentLocale())]),
              )}
            />
          </section>
        )}
      </article>
      <CertificateActions stated={stated} />
      <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
        <Trans>Certificate number: {id}</Trans>
      </Text>
    </div>
  );
}
