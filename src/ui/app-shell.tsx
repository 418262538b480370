import { useLocalStorage } from "@mantine/hooks";
import {
  IconLayoutSidebarLeftCollapse,
  IconLayoutSidebarLeftExpand,
  IconLogout,
  IconMenu2,
  IconX,
  type TablerIcon,
} from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link, matchPath, useLocation } from "react-router";
import { t } from "~/platform/macros";
import classes from "./app-shell.module.css";
import { Brand } from "./brand";
import { ConfirmDialog } from "./confirm-dialog";
import { LanguageSwitch } from "./language-switch";
import { Portrait } from "./person";

export interface NavigationItem {
  label: string;
  to: string;
  icon: TablerIcon;
  /** Other pages that belong to it, besides those below `to`. */
  alsoAt?: string[];
  /** For a group, which leads to the first of them. */
  members?: NavigationItem[];
  /** It stands apart, at the menu's foot. */
  atFoot?: true;
}

interface AppShellProps {
  items: NavigationItem[];
  user: { name: string; title: string; photoUrl: string | null };
  /** Beside the menu button on a phone, and under the brand on a desk. */
  search?: ReactNode;
  children: ReactNode;
}

function ItemContent({ icon: Icon, label }: Omit<NavigationItem, "to">): ReactNode {
  return (
    <>
      <Icon size={21} stroke={1.7} aria-hidden />
      <span className={classes.label}>{label}</span>
    </>
  );
}

function holds({ to, alsoAt = [], members = [] }: NavigationItem, pathname: string): boolean {
  return (
    [to, ...alsoAt].some((path) => matchPath({ path, end: false }, pathname)) ||
    members.some((member) => holds(member, pathname))
  );
}

function Entry({ item, collapsed, onClick }: { item: NavigationItem; collapsed: boolean; onClick(): void }): ReactNode {
  const { to, label, members } = item;
  const current = holds(item, useLocation().pathname);
  return (
    <>
      <Link
        to={to}
        aria-current={current && !members ? "page" : undefined}
        className={classes.item}
        title={collapsed ? label : undefined}
        onClick={onClick}
      >
        <ItemContent {...item} />
      </Link>
      {members && (
        // biome-ignore lint/a11y/useSemanticElements: it groups links, and a fieldset is for inputs
        <div role="group" aria-label={label} className={classes.members} data-current={current || undefined}>
          {members.map((member) => (
            <Entry key={member.to} item={member} collapsed={collapsed} onClick={onClick} />
          ))}
        </div>
      )}
    </>
  );
}

/** The frame of every signed-in page: a collapsible sidebar on a desk, a top bar with a menu on a phone. */
export function AppShell({ items, user, search, children }: AppShellProps): ReactNode {
  const [collapsed, setCollapsed] = useLocalStorage({ key: "foothold.navigation-collapsed", defaultValue: false });

  const [menuOpen, setMenuOpen] = useState(false);
  const tooltip = (label: string): string | undefined => (collapsed ? label : undefined);
  const entries = (atFoot?: true): ReactNode =>
    items
      .filter((item) => item.atFoot === atFoot)
      .map((item) => <Entry key={item.to} item={item} collapsed={collapsed} onClick={() => setMenuOpen(false)} />);
  return (
    <div className={classes.shell} data-collapsed={collapsed || undefined}>
      <header className={classes.sidebar} data-screen-only>
        <div className={classes.top}>
          <Brand markOnly={collapsed} />
          {search && <div className={classes.search}>{search}</div>}
          <button
            type="button"
            className={classes.burger}
            onClick={() => setMenuOpen(!menuOpen)}
            aria-label={t`Menu`}
            aria-expanded={menuOpen}
          >
            {menuOpen ? <IconX aria-hidden /> : <IconMenu2 aria-hidden />}
          </button>
        </div>
        <nav className={classes.navigation} data-open={menuOpen || undefined} aria-label={t`Main`}>
          <div className={classes.user}>
            <Portrait name={user.name} photoUrl={user.photoUrl} />
            <div className={classes.label}>
              <strong>{user.name}</strong>
              <span>{user.title}</span>
            </div>
          </div>
          {entries()}
          <hr className={classes.foot} />
          {entries(true)}
          {!collapsed && <LanguageSwitch place="inMenu" />}
          <button
            type="button"
            className={classes.collapse}
            aria-expanded={!collapsed}
            title={tooltip(t`Expand`)}
            onClick={() => setCollapsed(!collapsed)}
          >
            <ItemContent
              icon={collapsed ? IconLayoutSidebarLeftExpand : IconLayoutSidebarLeftCollapse}
              label={collapsed ? t`Expand` : t`Collapse`}
            />
          </button>
          <ConfirmDialog
            question={t`Are you sure you want to logout?`}
            done=""
            confirmLabel={t`Logout`}
            action="/logout"
            trigger={(open) => (
              <button type="button" className={classes.item} title={tooltip(t`Logout`)} onClick={open}>
                <ItemContent icon={IconLogout} label={t`Logout`} />
              </button>
            )}
          />
        </nav>
      </header>
      <main id="main" tabIndex={-1} className={classes.main}>
        {children}
      </main>
    </div>
  );
}
