import { StrictMode, startTransition } from "react";
import { hydrateRoot } from "react-dom/client";
import { HydratedRouter } from "react-router/dom";
import { FirstWording, startWording } from "./wording";

// In a transition, React may draw a form's reply and the reloaded page as one. A form that the reload removes would
// then never learn that it had succeeded.
const router = <HydratedRouter useTransitions={false} />;

// When a second click cuts short the first one's data, the router leaves the promise of its end unhandled.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
});

startWording().then((wording) => {
  const app = (
    <StrictMode>
      <FirstWording value={wording}>{router}</FirstWording>
    </StrictMode>
  );
  startTransition(() => void hydrateRoot(document, app));
});
