import { formatCents } from "~/platform/money";
import { useSchool } from "./school";

export function useMoney(): (cents: number) => string {
  const { currency } = useSchool();
  return (cents) => formatCents(cents, currency);
}
