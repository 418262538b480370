import type { TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { PageTitle } from "./school";
import classes from "./sheet.module.css";

interface SheetProps {
  title: string;
  lead?: ReactNode;
  /** Makes it a centred message. */
  icon?: TablerIcon;
  wide?: boolean;
  children?: ReactNode;
}

/** A public page with one task or one message. */
export function Sheet({ title, lead, icon: Icon, wide, children }: SheetProps): ReactNode {
  return (
    <div className={classes.sheet} data-wide={wide} data-message={Icon ? true : undefined}>
      <PageTitle>{title}</PageTitle>
      <header>
        {Icon && (
          <span className={classes.icon}>
            <Icon size={32} stroke={1.6} aria-hidden />
          </span>
        )}
        <h1 tabIndex={-1}>{title}</h1>
        {lead && <p>{lead}</p>}
      </header>
      {children}
    </div>
  );
}
