/**
 * The same text, but no slice, which would keep its whole chunk of a file alive. It is V8's one copy of a property's
 * name. So it is compared with another detached text by its address, and a Map finds it without reading it.
 */
export const detached = (text: string): string => Object.keys({ __proto__: null, [text]: 0 })[0] as string
