/** Next.js also loads `instrumentation.ts` on the edge runtime, which has no socket to stamp. */
export function register(): void {}
