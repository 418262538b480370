import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "~/platform/macros";
import { publicImageUrl } from "~/platform/public-images";
import classes from "./brand.module.css";
import { useSchool } from "./school";

function Mark(): ReactNode {
  const { logoImageId } = useSchool();
  if (logoImageId) return <img src={publicImageUrl(logoImageId)} alt="" />;
  return (
    <svg viewBox="0 0 32 32" aria-hidden>
      <rect width="32" height="32" rx="8" fill="var(--brand-7)" />
      <path d="M6 26v-5h7v-6h6V9h7v17z" fill="#f7f5f0" />
      <circle cx="11" cy="10" r="3.2" fill="var(--accent)" />
    </svg>
  );
}

export function Brand({ markOnly = false }: { markOnly?: boolean }): ReactNode {
  const { name, logoImageId, logoHasName } = useSchool();
  const logoAlone = Boolean(logoImageId) && logoHasName;
  return (
    <Link to="/" className={classes.brand} aria-label={t`${name} home`} data-logo-alone={logoAlone || undefined}>
      <Mark />
      {!markOnly && !logoAlone && <span data-long={name.length > 16 || undefined}>{name}</span>}
    </Link>
  );
}
