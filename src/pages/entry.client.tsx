import { StrictMode, startTransition } from "react";
import { hydrateRoot } from "react-dom/client";
import { HydratedRouter } from "react-router/dom";

// In a transition, React may draw a form's reply and the reloaded page as one. A form that the reload removes would
// then never learn that it had succeeded.
const app = (
  <StrictMode>
    <HydratedRouter useTransitions={false} />
  </StrictMode>
);

startTransition(() => void hydrateRoot(document, app));
