import {
  IconBrandFacebook,
  IconBrandInstagram,
  IconBrandLinkedin,
  IconBrandX,
  IconBrandYoutube,
  type TablerIcon,
} from "@tabler/icons-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Link } from "react-router";
import { Trans, t } from "~/platform/macros";
import { isHidden } from "~/platform/navigation";
import { SOCIAL_NETWORKS, type SocialNetwork } from "~/platform/social-networks";
import { ownPath } from "~/platform/speech";
import { Brand } from "~/ui/brand";
import { useSchool } from "~/ui/school";
import { ContactDetails } from "./contact-details";
import classes from "./site-footer.module.css";

const PrivacyDialog = lazy(() => import("./privacy-dialog"));

const ICONS: Record<SocialNetwork, TablerIcon> = {
  linkedin: IconBrandLinkedin,
  instagram: IconBrandInstagram,
  facebook: IconBrandFacebook,
  x: IconBrandX,
  youtube: IconBrandYoutube,
};

function SocialLinks(): ReactNode {
  const { social, name } = useSchool();
  return (Object.keys(ICONS) as SocialNetwork[]).map((network) => {
    const Icon = ICONS[network];
    return (
      social[network] && (
        <a
          key={network}
          href={social[network]}
          rel="noopener me"
          aria-label={t`${name} on ${SOCIAL_NETWORKS[network]}`}
        >
          <Icon size={22} stroke={1.6} aria-hidden />
        </a>
      )
    );
  });
}

/** Opens over the page, so that reading it loses nothing typed into a form. */
function PrivacyToggle(): ReactNode {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <a
        href={ownPath("/privacy-policy")}
        aria-haspopup="dialog"
        onClick={(event) => {
          event.preventDefault();
          setOpened(true);
        }}
      >
        <Trans>Your privacy</Trans>
      </a>
      <Suspense>{opened && <PrivacyDialog onClose={() => setOpened(false)} />}</Suspense>
    </>
  );
}

export function SiteFooter(): ReactNode {
  const school = useSchool();
  return (
    <footer className={classes.footer}>
      <div className={classes.top}>
        <div className={classes.school}>
          <Brand />
          <ContactDetails />
          <div className={classes.social}>
            <SocialLinks />
          </div>
        </div>
        <nav aria-label={t`Footer`}>
          {school.navigation.footer.map(({ heading, links }) => (
            <div key={heading}>
              <h2>{heading}</h2>
              {links
                .filter(({ to }) => !isHidden(school, to))
                .map(({ to, label }) => (
                  <Link key={to + label} to={to}>
                    {label}
                  </Link>
                ))}
            </div>
          ))}
        </nav>
      </div>
      <div className={classes.bottom}>
        <span>© {school.name}</span>
        <PrivacyToggle />
      </div>
    </footer>
  );
}
