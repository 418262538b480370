import { once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/** A real SMTP server on loopback. `replyCode` may refuse a recipient. */
export async function startSmtp(replyCode: (address: string) => number | undefined = () => undefined) {
  const received = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const responseCode = replyCode(address);
      done(responseCode && Object.assign(new Error(`No mail for ${address}`), { responseCode }));
    },
    onData(stream, { envelope }, done) {
      simpleParser(stream).then((mail) => {
        received.push({ ...mail, recipient: envelope.rcptTo[0].address });
        done();
      }, done);
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `smtp://127.0.0.1:${server.server.address().port}`,
    to: (address: string) => received.filter(({ recipient }) => recipient === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
