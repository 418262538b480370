import { type Context, createContext, type ReactNode, use } from "react";
import { Link, type LinkProps } from "react-router";
import { may, type Permission } from "~/platform/permissions";
import { Button, type ButtonProps } from "./kit/button";

// What a page leaves out for somebody who could not use it. The procedures are what protects the data.

interface Viewing {
  permissions: readonly Permission[];
  mayOpen(address: string): boolean;
}

export const RightsContext: Context<Viewing> = createContext<Viewing>({ permissions: [], mayOpen: () => true });

export function useMay(): (...anyOf: Permission[]) => boolean {
  const rights = use(RightsContext);
  return (...anyOf) => may(rights, ...anyOf);
}

export function useMayOpen(): Viewing["mayOpen"] {
  return use(RightsContext).mayOpen;
}

export function May({ to, children }: { to: Permission; children: ReactNode }): ReactNode {
  return useMay()(to) && children;
}

/** Only its words, for somebody who may not open the page. */
export function PageLink(props: LinkProps & { to: string }): ReactNode {
  return useMayOpen()(props.to) ? <Link {...props} /> : <span>{props.children}</span>;
}

/** Nothing, for somebody who may not open the page. */
export function PageButton(props: ButtonProps & { to: string; "aria-label"?: string }): ReactNode {
  return useMayOpen()(props.to) && <Button component={Link} {...props} />;
}
