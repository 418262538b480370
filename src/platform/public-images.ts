export const PUBLIC_IMAGES = "/api/v1/site/images";

export function publicImageUrl(id: string): string {
  return `${PUBLIC_IMAGES}/${id}`;
}
