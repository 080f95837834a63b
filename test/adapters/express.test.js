import { botvouch } from 'botvouch/express'
import express from 'express'
import { expect, test, vi } from 'vitest'
import { AGENTS } from '../support/world.js'
import { testExpress } from './express-suite.js'

testExpress(express)

test('a visitor passes at once, and nothing but the user agent is read', () => {
  const next = vi.fn()
  botvouch()({ headers: { 'user-agent': AGENTS.browser } }, undefined, next)
  expect(next).toHaveBeenCalledExactlyOnceWith()
})
