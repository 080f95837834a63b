import { bots } from './bots'

export const proxy = bots.proxy()

export const config = { matcher: '/((?!api|_next/static).*)' }
