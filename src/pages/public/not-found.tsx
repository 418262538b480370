import { data } from "react-router";

export { ErrorPage as default } from "~/ui/error-page";

export function loader(): never {
  throw data(null, { status: 404 });
}

export function action(): never {
  return loader();
}
