import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test, vi } from 'vitest'
import { memoize } from '../../packages/core/src/shared/memoize.ts'
import { times } from '../support/world.js'

test('texts that differ in one character keep their own results, also after all were forgotten', () => {
  const compute = vi.fn((text) => text.toUpperCase())
  const remembered = memoize(compute, 4)
  const texts = ['a-x', 'b-x', 'a-x', 'b-x']
  expect([texts.map(remembered), compute.mock.calls.length]).toEqual([['A-X', 'B-X', 'A-X', 'B-X'], 2])
  expect(times(20, (n) => remembered(`${n % 10}-x`))).toEqual(times(20, (n) => `${n % 10}-X`))
})

test('a remembered text does not keep the text that it was cut from in memory', () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const heapMb = () => collect() ?? process.memoryUsage().heapUsed / 1e6
  const remembered = memoize((text) => text)
  const before = heapMb()
  for (let n = 0; n < 100; n++) remembered(Buffer.alloc(500_000, `${n} `).toString().slice(0, 100))
  expect(heapMb() - before).toBeLessThan(10)
  expect(remembered('still in use')).toBe('still in use')
})
