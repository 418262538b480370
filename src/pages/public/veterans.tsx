import type { ReactNode } from "react";
import { Veterans } from "~/features/site/ui/veterans";
import { ListedTitle } from "./listed-title";

export default function VeteransPage(): ReactNode {
  return (
    <>
      <ListedTitle />
      <Veterans />
    </>
  );
}
