import { once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

/** A real SMTP server on loopback. `refusalOf` may refuse a sender or recipient, with a whole reply or a code. */
export async function startSmtp(refusalOf: (address: string) => number | string | undefined = () => undefined) {
  const received = [];
  function judge({ address }, _session, done) {
    const refusal = refusalOf(address);
    if (!refusal) return done();
    const [, code, words] = /(\d+) ?(.*)/.exec(refusal);
    done(Object.assign(new Error(words || `No such user: ${address}`), { responseCode: Number(code) }));
  }
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onMailFrom: judge,
    onRcptTo: judge,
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
