// Tests a live site's set-up from outside.

export { checkAddress } from './address-check.ts'
export { renderChecklist } from './checklist.ts'
export { checkForgery } from './forgery-check.ts'
export { checkOrigin } from './origin-check.ts'
export { describeReply } from './reply-text.ts'
export { type Reply, Site } from './site.ts'
export { checkCache, checkHealth, checkUserAgent } from './site-checks.ts'
