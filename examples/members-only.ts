// An article behind a login, which Google may still read to index it and to choose ads for it.
import { isVerified } from 'botvouch'
import { type BotvouchOptions, botvouch } from 'botvouch/express'
import express, { type Express, type Request } from 'express'
import { announce, HOST, isStarted, PORT } from './serve.ts'

/** `isMember` is your own session check. */
export function createApp(options: BotvouchOptions = {}, isMember = (_req: Request): boolean => false): Express {
  const app = express()
  app.use(botvouch({ trustProxy: 'loopback', ...options }))

  app.get('/article', (req, res) => {
    // A shared cache would hand the crawler's copy to everyone.
    res.set('Cache-Control', 'private, no-store')
    // Not 'google': anyone can aim InspectionTool at this page and read what it was shown.
    if (isMember(req) || isVerified(req.botVerdict, 'googlebot', 'mediapartners-google')) {
      res.send('The whole article.')
    } else {
      // A 200, so that the page stays indexed when the real crawler cannot be verified for a moment.
      res.send('The first paragraph. Log in to read on.')
    }
  })
  return app
}

if (isStarted(import.meta)) createApp().listen(PORT, HOST, announce)
