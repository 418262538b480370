import type { ReactNode } from "react";
import { useViewer } from "~/pages/viewer";
import { SectionTabs } from "~/ui/section-tabs";

export function HiringTabs(): ReactNode {
  const documents = useViewer().role === "hr" ? "/hr_doc_upload" : "/documents";
  return (
    <SectionTabs
      label="Offers and documents"
      tabs={[
        { label: "Offers", to: "/offers" },
        { label: "Documents", to: documents },
      ]}
    />
  );
}
