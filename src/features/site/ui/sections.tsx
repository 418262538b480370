import { Button } from "@mantine/core";
import { IconArrowRight, type TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import classes from "./sections.module.css";

// The building blocks of the public pages.

interface Heading {
  kicker?: string;
  title: ReactNode;
  lead?: ReactNode;
}

export function Hero({
  kicker,
  title,
  lead,
  art,
  children,
}: Heading & { art?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <section className={classes.hero} data-art={art ? true : undefined}>
      <div>
        {kicker && <Kicker>{kicker}</Kicker>}
        <h1>{title}</h1>
        <p>{lead}</p>
        {children}
      </div>
      {art && <div className={classes.art}>{art}</div>}
    </section>
  );
}

export function Kicker({ children }: { children: ReactNode }): ReactNode {
  return <span className={classes.kicker}>{children}</span>;
}

interface SectionProps extends Partial<Heading> {
  id?: string;
  tone?: "band" | "deep";
  /** Stands under the heading, which then goes beside the content on a wide screen. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ id, tone, kicker, title, lead, aside, children }: SectionProps): ReactNode {
  return (
    <section id={id} className={classes.section} data-tone={tone}>
      <div data-split={aside === undefined ? undefined : true}>
        {title && (
          <header>
            {kicker && <Kicker>{kicker}</Kicker>}
            <h2>{title}</h2>
            {lead && <p>{lead}</p>}
            {aside}
          </header>
        )}
        <div>{children}</div>
      </div>
    </section>
  );
}

export function Actions({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.actions}>{children}</div>;
}

export function ActionLink({
  to,
  secondary,
  children,
}: {
  to: string;
  secondary?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Button
      component={Link}
      to={to}
      size="md"
      variant={secondary ? "default" : "filled"}
      rightSection={!secondary && <IconArrowRight size={18} aria-hidden />}
    >
      {children}
    </Button>
  );
}

export function MoreLink({ to, label, children }: { to: string; label?: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={classes.more} aria-label={label}>
      {children} <IconArrowRight size={17} aria-hidden />
    </Link>
  );
}

export interface Feature {
  icon: TablerIcon;
  title: string;
  text: string;
  link?: { to: string; label: string };
}

export function Features({ items, boxed }: { items: Feature[]; boxed?: boolean }): ReactNode {
  return (
    <div className={classes.features} data-boxed={boxed} data-columns={items.length % 3 === 0 ? 3 : 4}>
      {items.map(({ icon: Icon, title, text, link }) => (
        <div key={title}>
          <span>
            <Icon size={26} stroke={1.6} aria-hidden />
          </span>
          <h3>{title}</h3>
          <p>{text}</p>
          {link && <MoreLink to={link.to}>{link.label}</MoreLink>}
        </div>
      ))}
    </div>
  );
}

/** Texts by title, in order. */
export function Steps({ steps }: { steps: Record<string, string> }): ReactNode {
  return (
    <ol className={classes.steps}>
      {Object.entries(steps).map(([title, text]) => (
        <li key={title}>
          <h3>{title}</h3>
          <p>{text}</p>
        </li>
      ))}
    </ol>
  );
}

/** Large cards in alternating tints. Each child is an article. */
export function TintedCards({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.tinted}>{children}</div>;
}

export function CheckList({ items }: { items: readonly string[] }): ReactNode {
  return (
    <ul className={classes.checks}>
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

export function FormCard({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.formCard}>{children}</div>;
}

/** The last word of a page, with the one thing to do next. */
export function Closing({ title, lead, children }: Heading & { children: ReactNode }): ReactNode {
  return (
    <Section>
      <div className={classes.closing}>
        <div>
          <h2>{title}</h2>
          <p>{lead}</p>
        </div>
        {children}
      </div>
    </Section>
  );
}
