import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import type { Config } from "@react-router/dev/config";

const ASSETS = "build/client/assets";

function compressAssets(): void {
  for (const name of readdirSync(ASSETS).filter((file) => /\.(m?js|css|svg)$/.test(file))) {
    const path = `${ASSETS}/${name}`;
    const bytes = readFileSync(path);
    writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  }
}

export default {
  appDirectory: "src/pages",
  // Each flag is named, or every start of the dev server would warn of it.
  future: {
    v8_viteEnvironmentApi: true,
    v8_middleware: false,
    v8_splitRouteModules: false,
    v8_passThroughRequests: false,
    v8_trailingSlashAwareDataRequests: false,
  },
  buildEnd: compressAssets,
} satisfies Config;
