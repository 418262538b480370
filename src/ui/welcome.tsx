import type { TablerIcon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "~/platform/macros";
import { Text } from "./kit/text";
import { CardGrid, PageHeader, Panel } from "./surfaces";

export interface WelcomeTopic {
  title: string;
  icon: TablerIcon;
  text: string;
  /** The page that it is about. */
  link?: { to: string; label: string };
}

interface WelcomeProps {
  name: string;
  lead: string;
  topics: WelcomeTopic[];
  /** Shown above the topics. */
  first?: ReactNode;
  /** The way on. */
  children: ReactNode;
}

export function Welcome({ name, lead, topics, first, children }: WelcomeProps): ReactNode {
  return (
    <>
      <PageHeader title={t`Welcome, ${name}`} lead={lead}>
        {children}
      </PageHeader>
      {first}
      <CardGrid>
        {topics.map(({ title, icon: Icon, text, link }) => (
          <Panel key={title} title={title} aside={<Icon size={28} stroke={1.6} color="var(--brand)" aria-hidden />}>
            <Text c="dimmed">{text}</Text>
            {link && <Link to={link.to}>{link.label}</Link>}
          </Panel>
        ))}
      </CardGrid>
    </>
  );
}
