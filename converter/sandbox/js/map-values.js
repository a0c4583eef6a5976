/**
 * Makes an object with the same keys and other values.
 * @param {Record<string, any>} object @param {(value: any, key: string) => unknown} transform
 * @returns {Record<string, any>}
 */
export function mapValues(object, transform) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value, key)]));
}
