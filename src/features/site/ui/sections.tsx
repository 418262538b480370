import { IconArrowRight } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { SectionItem } from "~/features/site/page-schemas";
import { SectionIcon } from "./section-icon";
import classes from "./sections.module.css";

// The building blocks of the public pages.

interface Heading {
  kicker?: string | undefined;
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
  id?: string | undefined;
  tone?: "band" | "deep" | undefined;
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
  label,
  children,
}: {
  to: string;
  secondary?: boolean;
  label?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Link to={to} className={classes.button} data-secondary={secondary || undefined} aria-label={label}>
      {children} {!secondary && <IconArrowRight size={18} aria-hidden />}
    </Link>
  );
}

export function ActionSubmit({ children }: { children: ReactNode }): ReactNode {
  return (
    <button type="submit" className={classes.button}>
      {children} <IconArrowRight size={18} aria-hidden />
    </button>
  );
}

export function MoreLink({ to, label, children }: { to: string; label?: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={classes.more} aria-label={label}>
      {children} <IconArrowRight size={17} aria-hidden />
    </Link>
  );
}

export function Features({ items, boxed }: { items: SectionItem[]; boxed?: boolean | undefined }): ReactNode {
  return (
    <div
      className={classes.features}
      data-boxed={boxed || undefined}
      data-columns={items.length % 4 === 0 ? 4 : items.length === 2 ? 2 : 3}
    >
      {items.map(({ icon, title, text, link }, index) => (
        <div key={index}>
          {icon && (
            <span>
              <SectionIcon name={icon} size={26} />
            </span>
          )}
          <h3>{title}</h3>
          <p>{text}</p>
          {link && <MoreLink to={link.to}>{link.label}</MoreLink>}
        </div>
      ))}
    </div>
  );
}

export function Steps({ steps }: { steps: SectionItem[] }): ReactNode {
  return (
    <ol className={classes.steps}>
      {steps.map(({ title, text }, index) => (
        <li key={index}>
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
export function Closing({ id, title, lead, children }: Heading & Pick<SectionProps, "id" | "children">): ReactNode {
  return (
    <Section id={id}>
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
