import { getDomainWithoutSuffix } from "tldts";
import { parseWebAddress } from "~/platform/contact-fields";

const FREE_MAIL_PROVIDERS = ["gmail", "yahoo", "outlook", "icloud", "aol", "hotmail"];

/** Goes by the registered name, so yahoo.co.uk is free mail and outlookpartners.com is not. */
export function isFreeMail(email: string): boolean {
  return FREE_MAIL_PROVIDERS.includes(getDomainWithoutSuffix(email.slice(email.lastIndexOf("@") + 1)) ?? "");
}

/** The one form in which a profile link is stored. Undefined for a link to anything but a person's profile. */
export function canonicalLinkedIn(text: string): string | undefined {
  const url = parseWebAddress(text);
  if (!url || !/^([a-z]{1,3}\.)?linkedin\.com$/.test(url.hostname)) return undefined;
  const profile = /^\/in\/([\w%-]+)(\/|$)/i.exec(url.pathname)?.[1];
  return profile && `https://www.linkedin.com/in/${profile.toLowerCase()}`;
}
