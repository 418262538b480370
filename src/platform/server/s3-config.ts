import * as z from "zod";
import { OperatorError } from "./operator-error";

const ENDPOINT_RULE = "must be an http or https address with no path, such as https://s3.example.com";

export const s3Environment = z.object({
  S3_BUCKET: z
    .string()
    .regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "must be a bucket's name alone, such as school-files")
    .optional(),
  S3_ACCESS_KEY_ID: z.string().regex(/^\S+$/, "must be an access key ID, with no spaces").optional(),
  S3_SECRET_ACCESS_KEY: z.string().regex(/^\S+$/, "must be a secret access key, with no spaces").optional(),
  S3_ENDPOINT: z
    .string()
    .refine((url) => /^https?:\/\/[^/@?#]+\/?$/.test(url) && URL.canParse(url), ENDPOINT_RULE)
    .optional(),
  S3_REGION: z
    .string()
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/i, "must be a region, such as eu-west-1")
    .optional(),
  S3_PREFIX: z
    .string()
    .regex(/^[\w-]+(\/[\w-]+)*\/?$/, "must be a folder of letters, digits and dashes, such as foothold/files")
    .optional(),
  S3_FORCE_PATH_STYLE: z.enum(["true", "false"], "must be true or false").optional(),
});

export interface S3Config {
  bucket: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  /** Absent for Amazon's own. */
  endpoint: string | undefined;
  region: string;
  /** Empty, or with a final slash. */
  prefix: string;
  forcePathStyle: boolean;
}

export function s3Of(settings: z.output<typeof s3Environment>): S3Config | undefined {
  const given = s3Environment.keyof().options.find((name) => settings[name]);
  if (!given) return undefined;
  function required(name: "S3_BUCKET" | "S3_ACCESS_KEY_ID" | "S3_SECRET_ACCESS_KEY"): string {
    const value = settings[name];
    if (!value) throw new OperatorError(`${name} must be set along with ${given}.`);
    return value;
  }
  const { S3_ENDPOINT: endpoint, S3_FORCE_PATH_STYLE: pathStyle } = settings;
  return {
    bucket: required("S3_BUCKET"),
    credentials: { accessKeyId: required("S3_ACCESS_KEY_ID"), secretAccessKey: required("S3_SECRET_ACCESS_KEY") },
    endpoint: endpoint && new URL(endpoint).origin,
    region: settings.S3_REGION ?? "us-east-1",
    prefix: settings.S3_PREFIX?.replace(/\/?$/, "/") ?? "",
    forcePathStyle: pathStyle ? pathStyle === "true" : endpoint !== undefined,
  };
}
