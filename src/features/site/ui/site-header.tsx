import { IconMenu2, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, NavLink, useLocation } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { LoginMenu } from "~/features/accounts/ui/login-menu";
import { Trans, t } from "~/platform/macros";
import { isHidden } from "~/platform/navigation";
import type { Role } from "~/platform/roles";
import { Brand } from "~/ui/brand";
import { Button } from "~/ui/kit/button";
import { useSchool } from "~/ui/school";
import classes from "./site-header.module.css";

const MENU = "site-menu";

/** On a phone the links are a popover, which needs no script. Each navigation draws it afresh, closed. */
export function SiteHeader({ viewerRole }: { viewerRole: Role | undefined }): ReactNode {
  const { key, pathname } = useLocation();
  const school = useSchool();
  const { menu, button } = school.navigation;
  return (
    <header className={classes.header}>
      <Brand />
      <nav key={key} id={MENU} popover="auto" className={classes.links} aria-label={t`Main`}>
        <button type="button" popoverTarget={MENU} className={classes.toggle} aria-label={t`Close the menu`}>
          <IconX aria-hidden />
        </button>
        {menu
          .filter(({ to }) => !isHidden(school, to))
          .map(({ to, label }) => (
            <NavLink key={to + label} to={to} className={classes.link}>
              {label}
            </NavLink>
          ))}
        {button && !isHidden(school, button.to) && viewerRole !== "employer" && viewerRole !== "university" && (
          <Button component={Link} to={button.to}>
            {button.label}
          </Button>
        )}
      </nav>
      {viewerRole ? (
        <Link to={LANDING_PAGES[viewerRole]} className={classes.link}>
          <Trans>Dashboard</Trans>
        </Link>
      ) : (
        <LoginMenu key={pathname} />
      )}
      <button type="button" popoverTarget={MENU} className={classes.toggle} aria-label={t`Menu`}>
        <IconMenu2 aria-hidden />
      </button>
    </header>
  );
}
