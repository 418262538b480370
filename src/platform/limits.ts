import { t } from "~/platform/macros";

export const MEGABYTE: number = 1024 * 1024;

export const LIMITS = {
  documentBytes: 10 * MEGABYTE,
  photoBytes: 15 * MEGABYTE,
  photoPixels: 60_000_000,
  videoBytes: 500 * MEGABYTE,
  videoUploadMinutes: 60,
  jsonBytes: MEGABYTE,
  sheetBytes: 20 * MEGABYTE,
  sheetRows: 100_000,
  sheetColumns: 16_384,
  sheetRowBytes: MEGABYTE,
  sheetCells: 20_000_000,
  workbookMegabytes: 1024,
  unpackedBytes: 200 * MEGABYTE,
  codeBytes: 64 * 1024,
  searchWords: 20,
  pageSize: 100,
  exactTotal: 10_000,
} as const;

export function tooLargeMessage(limitBytes: number): string {
  return t`This file is too large. The limit is ${limitBytes / MEGABYTE} MB.`;
}

/** The most that PostgreSQL's `integer` holds. */
export const LARGEST_INTEGER = 2_147_483_647;

export const PAGE_SIZES = [5, 10, 20, 50, 100] as const;

/** On a page's request, with what its reader has chosen, so that no loader has to pass that on. */
export const PAGE_SIZE_HEADER = "rows-per-page";
