export interface SiteLink {
  label: string;
  to: string;
}

export interface SiteNavigation {
  menu: SiteLink[];
  /** Stands last in the menu, for those who may apply. */
  button?: SiteLink | undefined;
  footer: { heading: string; links: SiteLink[] }[];
}

/** What `hiddenPages` calls the page that a link leads to. */
export const pageName = (to: string): string => to.replace(/^\/|\/?([?#].*)?$/g, "").toLowerCase();

export function isHidden(
  { hiddenPages, archivedPages = [] }: { hiddenPages: string[]; archivedPages?: string[] },
  to: string,
): boolean {
  return [...hiddenPages, ...archivedPages].includes(pageName(to));
}
