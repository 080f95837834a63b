import { botvouch } from 'botvouch/express'
import express from 'express'
import { expect, onTestFinished, test, vi } from 'vitest'
import { listen, outcome } from '../support/http.js'
import { AGENTS, IMPOSTOR, offline, REAL } from '../support/world.js'
import { testExpress } from './express-suite.js'

testExpress(express)

test('a visitor passes at once, and nothing but the user agent is read', () => {
  const next = vi.fn()
  botvouch()({ headers: { 'user-agent': AGENTS.browser } }, undefined, next)
  expect(next).toHaveBeenCalledExactlyOnceWith()
})

test('a mock request with no socket has no address', () => {
  const [req, next] = [{ headers: { 'user-agent': 'Googlebot', 'x-forwarded-for': REAL } }, vi.fn()]
  botvouch({ trustProxy: 'loopback', onWarning() {} })(req, undefined, next)
  expect([req.botVerdict.reason, next.mock.calls]).toEqual(['no-client-address', [[]]])
})

test('verdicts hold where the global Promise has been replaced', async () => {
  vi.stubGlobal('Promise', class extends Promise {})
  onTestFinished(() => vi.unstubAllGlobals())
  const { options } = await offline({ mode: 'block', trustProxy: 'loopback' })
  const port = await listen(express().use(botvouch(options), (req, res) => res.json({ verdict: req.botVerdict })))
  expect([
    await outcome(port, REAL),
    await outcome(port, IMPOSTOR),
    await outcome(port, IMPOSTOR, { path: '/robots.txt' }),
  ]).toEqual(['verified dns', 403, 'spoofed no-ptr'])
})
