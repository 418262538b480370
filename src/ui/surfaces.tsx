import { IconArrowLeft, type TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Title } from "./kit/text";
import { useMayOpen } from "./rights";
import { PageTitle } from "./school";
import classes from "./surfaces.module.css";

interface PageHeaderProps {
  title: string;
  lead?: ReactNode;
  back?: { to: string; label: string };
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, lead, back, children }: PageHeaderProps): ReactNode {
  const mayOpen = useMayOpen();
  return (
    <header className={classes.pageHeader}>
      <PageTitle>{title}</PageTitle>
      <div>
        {back && mayOpen(back.to) && (
          <Link to={back.to} className={classes.back} data-screen-only>
            <IconArrowLeft size={16} aria-hidden /> {back.label}
          </Link>
        )}
        <Title order={1}>{title}</Title>
        {lead && <p className={classes.lead}>{lead}</p>}
      </div>
      {children && (
        <div className={classes.actions} data-screen-only>
          {children}
        </div>
      )}
    </header>
  );
}

export function Panel({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={classes.panel} aria-label={title}>
      {title && (
        <div className={classes.panelHeader}>
          <Title order={2}>{title}</Title>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

/** A wide column beside a narrow one. On a phone they stack, the narrow one first if `sideFirst`. */
export function Columns({
  children,
  side,
  sideFirst,
}: {
  children: ReactNode;
  side: ReactNode;
  sideFirst?: boolean;
}): ReactNode {
  const narrow = <div className={classes.side}>{side}</div>;
  return (
    <div className={classes.columns}>
      {sideFirst && narrow}
      <div className={classes.wide}>{children}</div>
      {!sideFirst && narrow}
    </div>
  );
}

export function CardGrid({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.cardGrid}>{children}</div>;
}

export function EmptyState({
  icon: Icon,
  title,
  children,
}: {
  icon: TablerIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={classes.empty}>
      <span className={classes.emptyIcon}>
        <Icon size={26} stroke={1.6} aria-hidden />
      </span>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
