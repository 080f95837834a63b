import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toTime } from '../../packages/logs/src/time.ts'
import { TimeZone } from '../../packages/logs/src/time-zone.ts'
import { holds } from '../support/property.js'

const date = fc.date({ min: new Date('2000-01-01'), max: new Date('2100-01-01'), noInvalidDate: true })
const zone = fc.constantFrom(...['UTC', 'Europe/Berlin', 'Australia/Lord_Howe'].map((name) => new TimeZone(name)))

test('the spellings that are read by position give what the general reader gives', () => {
  holds(
    fc.property(date, zone, (wall, timeZone) => {
      const [, day, month, year, clock] = wall.toUTCString().split(' ')
      const expected = toTime(`${day} ${month} ${year} ${clock}`, timeZone)
      const fast = [`${day}/${month}/${year}:${clock}`, `${wall.toISOString().slice(0, 10)} ${clock}`]
      expect([expected > 0, ...fast.map((text) => toTime(text, timeZone))]).toEqual([true, expected, expected])
    }),
  )
})
