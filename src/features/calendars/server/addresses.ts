import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

function isPublic(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

/** `address` is the IP address that the URL's host resolved to. The operator's hosts may be private, and use http. */
export function mayConnect(url: URL, address: string, privateHosts: readonly string[]): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const listed = privateHosts.includes(url.hostname) || privateHosts.includes(`${url.hostname}:${port}`);
  return url.protocol === "https:" ? listed || isPublic(address) : url.protocol === "http:" && listed;
}

/**
 * A password goes to the origin that its owner typed. Discovery needs two exceptions, both over https: a domain that
 * hands over to a host below it (example.com to caldav.example.com), and iCloud, which keeps accounts on numbered hosts.
 */
export function mayReceivePassword(typed: URL, url: URL): boolean {
  if (url.origin === typed.origin) return true;
  if (url.protocol !== "https:" || url.port !== "") return false;
  if (typed.hostname === "caldav.icloud.com") return /^p\d+-caldav\.icloud\.com$/.test(url.hostname);
  return url.hostname.endsWith(`.${typed.hostname}`);
}
