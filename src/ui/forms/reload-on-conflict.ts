import type { ShouldRevalidateFunction } from "react-router";

/** A page exports this if a conflict means that it is out of date, as when somebody else has taken a slot. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === 409 || defaultShouldRevalidate;
