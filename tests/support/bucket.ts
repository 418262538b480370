import { randomUUID } from "node:crypto";
import { BucketAlreadyExists, BucketAlreadyOwnedByYou, S3 } from "@aws-sdk/client-s3";
import { inject } from "vitest";

export const hasS3 = inject("s3Settings") !== undefined;

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const Bucket = "foothold-tests";

/** A folder of its own in the run's bucket, with a client that shares no code with the product's. */
export async function openBucket() {
  const server = inject("s3Settings");
  const client = new S3({
    endpoint: server.S3_ENDPOINT,
    region: "us-east-1",
    forcePathStyle: true,
    defaultsMode: "standard",
    credentials: { accessKeyId: server.S3_ACCESS_KEY_ID, secretAccessKey: server.S3_SECRET_ACCESS_KEY },
  });
  await client.createBucket({ Bucket }).catch((error) => {
    if (!(error instanceof BucketAlreadyExists || error instanceof BucketAlreadyOwnedByYou)) throw error;
  });
  const Prefix = `${randomUUID()}/`;
  return {
    settings: { ...server, S3_BUCKET: Bucket, S3_PREFIX: Prefix },
    keys: async () =>
      ((await client.listObjectsV2({ Bucket, Prefix })).Contents ?? []).map(({ Key }) => Key.slice(Prefix.length)),
    bytesOf: async (key: string) =>
      Buffer.from(await (await client.getObject({ Bucket, Key: Prefix + key })).Body.transformToByteArray()),
    beginUpload: (key: string) => client.createMultipartUpload({ Bucket, Key: Prefix + key }),
    unfinishedUploads: async () => (await client.listMultipartUploads({ Bucket, Prefix })).Uploads ?? [],
  };
}
