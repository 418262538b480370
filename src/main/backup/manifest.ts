import * as z from "zod";

/** An archive is a tar file of these entries, in this order. */
export const ENTRIES = {
  manifest: "manifest.json",
  secret: "secret",
  table: (name: string): string => `tables/${name}.tsv.gz`,
  jobs: "jobs.tsv.gz",
  file: (id: string): string => `files/${id}`,
  /** A line for each file that the database names and storage had lost. */
  missingFiles: "missing-files.txt",
  checksums: "SHA256SUMS",
} as const;

export function fileIdOf(entryName: string): string | undefined {
  return /^files\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/.exec(entryName)?.[1];
}

export const FORMAT = 1;

export const manifestHead = z.object({ program: z.literal("foothold"), format: z.int(), version: z.string() });

export const manifestSchema = manifestHead.extend({
  createdAt: z.iso.datetime(),
  postgres: z.string(),
  /** The migrations that had been applied, each by its time in the journal. */
  migrations: z.array(z.int()),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});

export type Manifest = z.output<typeof manifestSchema>;

export type Table = Manifest["tables"][number];
