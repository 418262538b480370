import { propertyOf } from "~/platform/server/health-check";

/** The enhanced codes that blame the recipient: no such mailbox or domain, a bad address, a mailbox that is closed. */
const RECIPIENTS_FAULT = /^5\d\d[ -]5\.(1\.([1-3]|10)|2\.1)\b/;

/** Servers without those codes say it in words. */
const NO_SUCH_PERSON =
  /^55[013](?![ -]5\.).*(unknown (user|recipient)|user unknown|no such (user|mailbox)|does not exist)/i;

const replyOf = (error: unknown): string => String(propertyOf(error, "response") ?? "");

/** Servers also turn down a sender, or a wrong relay, when the recipient is named. That is the operator's to mend. */
export function isRecipientsFault(error: unknown): boolean {
  const reply = replyOf(error);
  return (
    propertyOf(error, "command") === "RCPT TO" &&
    (RECIPIENTS_FAULT.test(reply) || NO_SUCH_PERSON.test(reply)) &&
    !/sender/i.test(reply)
  );
}

const CAUSES: Record<string, [sign: RegExp, explanation: string]> = {
  SENDER: [
    /^MAIL FROM|sender|not verified/i,
    "It does not accept the sender. Set MAIL_FROM to an address that it may send as.",
  ],
  RELAY: [
    /relay|authenticat/i,
    "It denies relay access. Give SMTP_URL a user and password that may send to outside addresses.",
  ],
  QUOTA: [/quota|limit|too many/i, "A sending limit has been reached."],
  OTHER: [/^/, "Its own log has the reason."],
};

/** The server's words may quote an address, so only its codes and the kind of cause are kept. */
export function codedRefusal(error: unknown): unknown {
  const [codes] = /^[45]\d\d([ -][45]\.\d+\.\d+)?/.exec(replyOf(error)) ?? [];
  if (!codes || propertyOf(error, "code") === "EAUTH") return error;
  const said = `${propertyOf(error, "command")} ${replyOf(error)}`;
  const [kind] = Object.entries(CAUSES).find(([, [sign]]) => sign.test(said)) ?? [];
  return Object.assign(new Error("The mail server refused."), { code: `SMTP_${kind}_${codes.replace(/\W/g, "_")}` });
}

/** From the stored failure of a job. */
export function explainRefusal(cause: string): string | undefined {
  const [, kind = "", code, enhanced = ""] = /SMTP_([A-Z]+)_(\d+)_?(\w*)/.exec(cause) ?? [];
  const answer = `${code} ${enhanced.replaceAll("_", ".")}`.trim();
  return code && `The mail server answers ${answer}. ${CAUSES[kind]?.[1]} The mail is kept.`;
}
