import { renderToStaticMarkup } from "react-dom/server";
import { speech } from "~/platform/speech";

/** A paragraph, or a link with its label. The first link that is not quiet is drawn as the button. */
type Block = string | { label: string; url: string; quiet?: boolean };

/** One description of a mail, from which both its HTML and its text are made. */
export interface Letter {
  subject: string;
  blocks: Block[];
  ics?: string | undefined;
}

const STYLES = {
  page: { margin: 0, padding: "24px 12px", background: "#f7f5f0", color: "#17292b" },
  sheet: { maxWidth: 560, margin: "0 auto", font: "16px/1.55 -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif" },
  school: { margin: "0 0 12px", font: "bold 22px Georgia, serif" },
  card: { padding: "12px 28px", background: "#ffffff", border: "1px solid #e3ded2", borderRadius: 12 },
  button: {
    display: "inline-block",
    padding: "12px 22px",
    color: "#ffffff",
    borderRadius: 8,
    fontWeight: 600,
    textDecoration: "none",
  },
};

export function letterHtml({ subject, blocks }: Letter, school: string, color: string): string {
  const button = blocks.find((block) => typeof block !== "string" && !block.quiet);
  const markup = renderToStaticMarkup(
    <html lang={speech().language}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <title>{subject}</title>
      </head>
      <body style={STYLES.page}>
        <div style={STYLES.sheet}>
          <p style={{ ...STYLES.school, color }}>{school}</p>
          <div style={STYLES.card}>
            {blocks.map((block) =>
              typeof block === "string" ? (
                <p key={block} style={{ whiteSpace: "pre-line" }}>
                  {block}
                </p>
              ) : (
                <p key={block.url}>
                  <a href={block.url} style={block === button ? { ...STYLES.button, background: color } : { color }}>
                    {block.label}
                  </a>
                </p>
              ),
            )}
          </div>
        </div>
      </body>
    </html>,
  );
  return `<!doctype html>${markup}`;
}

export function letterText({ blocks }: Letter, school: string): string {
  const paragraphs = blocks.map((block) => (typeof block === "string" ? block : `${block.label}:\n${block.url}`));
  return `${[...paragraphs, school].join("\n\n")}\n`;
}

export const splitParagraphs = (text: string): string[] => text.split(/(?:\r?\n){2,}/);
