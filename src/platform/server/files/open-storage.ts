import { join } from "node:path";
import type { Config } from "~/platform/server/config";
import { diskStorage, type Storage } from "./storage";

export async function openStorage({ s3, dataDir }: Config): Promise<Storage> {
  return s3 ? (await import("./s3-storage")).s3Storage(s3) : diskStorage(join(dataDir, "files"));
}

/** For the operator. It holds no credential. */
export function storagePlace({ s3, dataDir }: Config): string {
  return s3 ? `the bucket ${s3.bucket}${s3.prefix && ` under ${s3.prefix}`}` : join(dataDir, "files");
}
