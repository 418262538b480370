/** What advertisements and newsletters add to a link. No page reads them. */
const TRACKING = /^(utm_\w+|gclid|gbraid|wbraid|gad_\w+|fbclid|msclkid|ttclid|igshid|li_fat_id|mc_[ce]id)(=|$)/i;

export function withoutTracking(address: string): string {
  const start = address.indexOf("?");
  if (start < 0) return address;
  const kept = address
    .slice(start + 1)
    .split("&")
    .filter((part) => !TRACKING.test(part));
  return address.slice(0, start) + (kept.length > 0 ? `?${kept.join("&")}` : "");
}
