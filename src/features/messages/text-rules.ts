import { addDays, clockIn, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";

const STOP_WORDS =
  /^(stop|stopall|stop all|unsubscribe|cancel|end|quit|revoke|optout|opt out|alto|baja|parar|cancelar)$/;

/** The law asks that any reasonable wording be honored. */
const STOP_PHRASES =
  /^(please stop|stop please)$|\b(stop|quit) (texting|messaging|sending|the(se)? (texts|messages))|\b(do not|don t|dont) text\b|\bno more (texts|messages)\b|\bno mas mensajes\b|\bunsubscribe me\b/;

export function keywordOf(body: string): "stop" | "start" | undefined {
  const words = body
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  if (STOP_WORDS.test(words) || STOP_PHRASES.test(words)) return "stop";
  return /^(start|unstop|yes)$/.test(words) ? "start" : undefined;
}

/** Now, or else the next time at which texts may leave. */
export function nextTextTime(now: Date, timeZone: string, { from, to }: { from: number; to: number }): Date {
  const [today, hour] = [dateIn(now, timeZone), Number(clockIn(now, timeZone).slice(0, 2))];
  if (hour >= from && hour < to) return now;
  return instantAt(hour < from ? today : addDays(today, 1), `${String(from).padStart(2, "0")}:00`, timeZone);
}
