import { type Address, parseAddress, show } from '../../core/src/shared/index.ts'
import { readTextFile } from './input.ts'

const MAX_INPUT_BYTES = 10e6

/** The addresses among a command's arguments. A `-` stands for those on standard input. */
export async function addressesIn(args: string[]): Promise<Address[]> {
  const lines = args.includes('-') ? (await readTextFile('-', MAX_INPUT_BYTES)).split(/\r\n?|\n/) : []
  const piped = lines.flatMap((line, index) => {
    const text = line
      .replace(/#.*/s, '')
      .trim()
      .replace(/^"(.*)"$/, '$1')
    return text ? toAddress(text, ` on line ${index + 1} of standard input`) : []
  })
  const addresses = args.flatMap((arg) => (arg === '-' ? piped : toAddress(arg, '')))
  if (addresses.length === 0) throw new Error('standard input holds no address')
  return addresses
}

function toAddress(text: string, place: string): Address {
  const address = parseAddress(text)
  if (!address) throw new Error(`${show(text)}${place} is not an IP address`)
  return address
}
