import { addDays, clockIn, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";

const STOP_WORDS = /^(stop ?all|unsubscribe|cancel|end|quit|revoke|opt ?out|baja|parar|cancelar)$/;

/** The law asks that any reasonable wording be honored. */
const STOP_PHRASES = [
  /^(please |por favor )?(stop|alto|basta)( \w+){0,2}$/,
  /\b(stop|quit) (texting|messaging|sending (me )?(the |these )?(texts|messages)|(the|these) (texts|messages))\b/,
  /\b(do not|don t|dont) (text|message) me\b|\bno more (texts|messages)\b|\bunsubscribe me\b/,
  /\bno (me (mand|envi)\w+|quiero( recibir)?)? ?mas (mensajes|textos)\b|\bdej\w+ de (mandar|enviar)me (mensajes|textos)\b/,
];

export function keywordOf(body: string): "stop" | "start" | undefined {
  const words = body
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  if ([STOP_WORDS, ...STOP_PHRASES].some((pattern) => pattern.test(words))) return "stop";
  return /^(start|unstop)$/.test(words) ? "start" : undefined;
}

/** Now, or else the next time at which texts may leave. */
export function nextTextTime(now: Date, timeZone: string, { from, to }: { from: number; to: number }): Date {
  const [today, hour] = [dateIn(now, timeZone), Number(clockIn(now, timeZone).slice(0, 2))];
  if (hour >= from && hour < to) return now;
  return instantAt(hour < from ? today : addDays(today, 1), `${String(from).padStart(2, "0")}:00`, timeZone);
}
