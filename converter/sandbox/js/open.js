/** A base for classes whose members come from a schema or from options, which the type checker cannot list. */
export const Open = /** @type {{new (): Record<string, any>} & Record<string, any>} */ (class {});
