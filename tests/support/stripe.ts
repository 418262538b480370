import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const SECRET_KEY = "sk_test_stand_in";

const WEBHOOK_SECRET = "whsec_stand_in";

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

const refusal = (status: number, message: string, type = "invalid_request_error") => [
  status,
  { error: { type, message } },
];

export function signature(payload: string, { secret = WEBHOOK_SECRET, age = 0 } = {}) {
  const time = Math.floor(Date.now() / 1000) - age;
  return `t=${time},v1=${createHmac("sha256", secret).update(`${time}.${payload}`).digest("hex")}`;
}

/** What Stripe.js offers of the Payment Element. The card goes from the page to the stand-in, never to Foothold. */
export const stripeJs = (url: string) => `window.Stripe = () => {
  const input = Object.assign(document.createElement("input"), { ariaLabel: "Card number" });
  const element = { on: (name, hear) => name === "ready" && setTimeout(hear, 50), mount: (parent) => parent.append(input) };
  return {
    _registerWrapper() {},
    elements: () => ({ create: () => element, submit: async () => (input.value.length < 16 ? { error: { message: "Your card number is incomplete." } } : {}) }),
    confirmPayment: ({ clientSecret }) => fetch("${url}/confirm", { method: "POST", body: new URLSearchParams({ clientSecret, card: input.value }) }).then((reply) => reply.json()),
  };
};`;

/** Stripe's API and hosted page, as far as Foothold uses them. Events wait in `events` until they are delivered. */
export async function startStripe() {
  const objects = new Map();
  const replies = new Map();
  const all = (kind: string) => [...objects.values()].filter(({ object }) => object === kind);
  const keep = (object) => objects.set(object.id, object).get(object.id);
  const emit = (type: string, object) =>
    stripe.events.push({ id: newId("evt"), object: "event", type, data: { object: structuredClone(object) } });
  const metadataOf = (form) =>
    Object.fromEntries(
      Object.entries(form).flatMap(([key, value]) => (key.startsWith("metadata[") ? [[key.slice(9, -1), value]] : [])),
    );

  function createSession(form) {
    if (Number(form.expires_at) - Date.now() / 1000 < 1800)
      return refusal(400, "expires_at must be at least 30 minutes away.");
    const id = newId("cs");
    const { success_url, cancel_url, customer_email, "line_items[0][price_data][currency]": currency } = form;
    const amount_total =
      Number(form["line_items[0][price_data][unit_amount]"]) * Number(form["line_items[0][quantity]"]);
    const state = { status: "open", payment_status: "unpaid", payment_intent: null, url: `${stripe.url}/pay/${id}` };
    return [
      200,
      keep({
        id,
        object: "checkout.session",
        ...state,
        amount_total,
        currency,
        success_url,
        cancel_url,
        customer_email,
        metadata: metadataOf(form),
      }),
    ];
  }

  function createRefund(form) {
    const left = all("refund")
      .filter((refund) => refund.payment_intent === form.payment_intent && refund.status !== "failed")
      .reduce((rest, { amount }) => rest - amount, objects.get(form.payment_intent).amount_received);
    if (Number(form.amount) > left) return refusal(400, "Refund amount is greater than the unrefunded amount.");
    const refund = keep({
      id: newId("re"),
      object: "refund",
      status: "succeeded",
      amount: Number(form.amount),
      payment_intent: form.payment_intent,
      metadata: metadataOf(form),
    });
    emit("charge.refunded", { object: "charge", payment_intent: form.payment_intent });
    return [200, refund];
  }

  function api(method: string, { pathname, searchParams }: URL, form) {
    const [, kind, id, verb] =
      /^\/v1\/(checkout\/sessions|payment_intents|refunds|disputes)(?:\/(\w+))?(?:\/(\w+))?$/.exec(pathname) ?? [];
    if ("payment_method_types[0]" in form) return refusal(400, "Received unknown parameter: payment_method_types");
    if (id) {
      const object = objects.get(id);
      if (!object) return refusal(404, "No such object.");
      if (verb === "expire")
        return object.status === "open"
          ? [200, stripe.expire(object)]
          : refusal(400, "Only an open session can expire.");
      if (verb === "cancel") object.status = "canceled";
      return [
        200,
        searchParams.has("expand[0]")
          ? { ...object, payment_intent: objects.get(object.payment_intent) ?? null }
          : object,
      ];
    }
    if (method === "GET") {
      // One to a page, so that paging is needed.
      const matching = all(kind.slice(0, -1)).filter(
        ({ payment_intent }) => payment_intent === (searchParams.get("payment_intent") ?? payment_intent),
      );
      const from = matching.findIndex((refund) => refund.id === searchParams.get("starting_after")) + 1;
      return [200, { object: "list", data: matching.slice(from, from + 1), has_more: from + 1 < matching.length }];
    }
    if (kind === "refunds") return createRefund(form);
    if (kind !== "payment_intents") return createSession(form);
    const intentId = newId("pi");
    const state = { status: "requires_payment_method", amount_received: 0, client_secret: `${intentId}_secret_x` };
    return [
      200,
      keep({
        id: intentId,
        object: "payment_intent",
        ...state,
        amount: Number(form.amount),
        currency: form.currency,
        metadata: metadataOf(form),
      }),
    ];
  }

  const DECLINED = "Your card was declined.";

  function confirm({ clientSecret, card }) {
    const intent = objects.get(clientSecret.split("_secret")[0]);
    const declined = card.endsWith("0002");
    if (!declined) Object.assign(intent, { status: "succeeded", amount_received: intent.amount });
    emit(declined ? "payment_intent.payment_failed" : "payment_intent.succeeded", intent);
    return declined ? { error: { message: DECLINED } } : { paymentIntent: intent };
  }

  function hostedPage(session, { how }, response) {
    if (how && how !== "declined")
      return response.writeHead(303, { location: stripe.pay(session, { delayed: how === "bank" }).success_url }).end();
    const buttons = ["card", "declined", "bank"]
      .map((way) => `<button name="how" value="${way}">Pay by ${way}</button>`)
      .join("");
    const page = `<link rel="icon" href="data:,"><h1>${session.amount_total}</h1><p>${how ? DECLINED : ""}</p><form method="post">${buttons}</form><a href="${session.cancel_url}">Back</a>`;
    return response.writeHead(200, { "content-type": "text/html" }).end(page);
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, stripe.url);
    const body = await text(request);
    const form = Object.fromEntries(new URLSearchParams(body));
    const json = ([status, reply]) =>
      response
        .writeHead(status, { "content-type": "application/json", "access-control-allow-origin": "*" })
        .end(JSON.stringify(reply));
    if (url.pathname.startsWith("/pay/")) return hostedPage(objects.get(url.pathname.slice(5)), form, response);
    if (url.pathname === "/confirm") return json([200, confirm(form)]);
    if (stripe.down) return json(refusal(503, "Down.", "api_error"));
    if (request.headers.authorization !== `Bearer ${SECRET_KEY}`)
      return json(refusal(401, "Invalid API Key provided."));
    const key = request.headers["idempotency-key"];
    const earlier = key && replies.get(key);
    if (earlier)
      return json(earlier.body === body ? earlier.reply : refusal(400, "Other parameters.", "idempotency_error"));
    const reply = structuredClone(api(request.method, url, form));
    if (key && !stripe.losesReplies) replies.set(key, { body, reply });
    return stripe.losesReplies && request.method === "POST" ? response.writeHead(429).end("{}") : json(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${server.address().port}`;
  const stripe = {
    url,
    settings: {
      STRIPE_API_URL: url,
      STRIPE_SECRET_KEY: SECRET_KEY,
      STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET,
      STRIPE_PUBLISHABLE_KEY: "pk_test_stand_in",
    },
    down: false,
    /** The work is done, but neither the caller nor a later try with the same key learns of it. */
    losesReplies: false,
    events: [],
    all,
    emit,
    confirm,
    createRefund,

    /** As if the keys were another account's. */
    forget: (id: string) => objects.delete(id),

    dispute(payment_intent: string, amount: number) {
      const dispute = keep({ id: newId("dp"), object: "dispute", status: "needs_response", amount, payment_intent });
      emit("charge.dispute.created", dispute);
      return (status: "won" | "lost") => emit("charge.dispute.closed", Object.assign(dispute, { status }));
    },
    sessionAt: (address: string) => objects.get(address.split("/").at(-1)),
    pay(session, { delayed = false, ...changes } = {}) {
      if (session.status !== "open") throw new Error("This session cannot be paid.");
      const intent = keep({
        id: newId("pi"),
        object: "payment_intent",
        status: delayed ? "processing" : "succeeded",
        amount_received: session.amount_total,
        metadata: {},
      });
      Object.assign(session, {
        status: "complete",
        url: null,
        payment_status: delayed ? "unpaid" : "paid",
        payment_intent: intent.id,
        ...changes,
      });
      emit("checkout.session.completed", session);
      if (!delayed) emit("payment_intent.succeeded", intent);
      return session;
    },
    finishDelayed(session, arrives: boolean) {
      objects.get(session.payment_intent).status = arrives ? "succeeded" : "requires_payment_method";
      if (arrives) session.payment_status = "paid";
      emit(`checkout.session.async_payment_${arrives ? "succeeded" : "failed"}`, session);
    },
    expire(session) {
      emit("checkout.session.expired", Object.assign(session, { status: "expired", url: null }));
      return session;
    },
    /** Laid out with spaces, as Stripe does, so that only the raw bytes match their signature. */
    async post(appUrl: string, event, sign = signature) {
      const body = JSON.stringify(event, null, 2);
      const signed = sign(body);
      const headers = { "content-type": "application/json", ...(signed && { "stripe-signature": signed }) };
      return (await fetch(`${appUrl}/api/v1/webhooks/stripe`, { method: "POST", headers, body })).status;
    },
    async deliver(appUrl: string, events = stripe.events.splice(0)) {
      for (const event of events) {
        const status = await stripe.post(appUrl, event);
        if (status !== 200) throw new Error(`${event.type} got ${status}.`);
      }
    },
    stop: () => void server.close().closeAllConnections(),
  };
  return stripe;
}
