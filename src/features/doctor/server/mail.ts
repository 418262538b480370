import { broken, type Check, codeOf, off, warning, working } from "~/platform/server/health-check";
import { mailTransport } from "~/platform/server/mail/outbox";

export const mailCheck: Check = {
  name: "mail",
  title: "Mail",
  remedy:
    "Check the host and port in SMTP_URL (smtps:// for port 465, smtp:// for 587), its certificate, and that your hosting lets mail out.",
  async run({ config, demo }) {
    if (demo) return off("Demo mail always stays in the local mailbox.", "A real school sets SMTP_URL and MAIL_FROM.");
    if (!config.smtpUrl) return off("Mail stays in the local mailbox.", "Set SMTP_URL and MAIL_FROM to deliver it.");
    const { host } = new URL(config.smtpUrl);
    try {
      await mailTransport(config).verify();
    } catch (error) {
      if (codeOf(error) !== "EAUTH") return broken(`No session with ${host} (${codeOf(error)}).`, mailCheck.remedy);
      return broken(
        `${host} refused the sign-in.`,
        "Check the user and password in SMTP_URL. Characters such as @, : and / must be percent-encoded.",
      );
    }
    return config.mailFrom
      ? working(`${host} accepted a session. No mail was sent.`)
      : warning(
          `${host} accepted a session, but no sender is set.`,
          "Set MAIL_FROM to an address that it may send as.",
        );
  },
};
